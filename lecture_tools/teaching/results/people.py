"""Who is who, across the term's downloads, gradebooks and decisions.

Two sightings are one person if they have the same id, or else if a login or a name fits them and
nobody else. In doubt they stay apart, which the teacher can see, unlike a mark on the wrong row.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from lecture_tools.teaching.gradebook.cells import as_heading, id_in
from lecture_tools.teaching.results.records import Record
from lecture_tools.teaching.results.roster import Listed, Roster, scope_of
from lecture_tools.teaching.submissions.uploads import Student

Key = tuple[str, ...]


@dataclass(eq=False)
class Person:
    """`name` is the one on the files, and `full_name` the roster's. No two people share either."""

    name: str = ""
    full_name: str = ""
    rows: dict[str, Listed] = field(default_factory=dict)  # by the roster's scope
    senders: list[Student] = field(default_factory=list)
    scopes: set[str] = field(default_factory=set)

    def row_in(self, platform: str, exercise: str) -> Listed | None:
        return self.rows.get(scope_of(platform, exercise))


def spelling(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return as_heading(name).replace(" ", "") or name


def handle_of(one: Student | Listed) -> str:
    """A way to name someone that stays right when a namesake turns up."""
    return f"{one.name} ({one.id})" if one.id else one.name


def _names(one: Student | Listed) -> set[str]:
    last, _, first = one.name.partition(",")
    return set(map(spelling, [one.name, f"{first} {last}", handle_of(one)])) - {"", " "}


def _logins(one: Student | Listed) -> set[str]:
    if isinstance(one, Student):
        return set()
    return {spelling(part) for login in one.logins for part in (login, login.split("@")[0])} - {""}


class People:
    """Everyone on a roster or with a submission, in the order of their names."""

    def __init__(self, rosters: Sequence[Roster], records: Sequence[Record]) -> None:
        self._by_key: dict[Key, Person] = {}
        self._by_login: dict[str, set[Person]] = defaultdict(set)
        self._by_spelling: dict[str, set[Person]] = defaultdict(set)
        self._by_handle: dict[str, set[Person]] = defaultdict(set)
        self._groups: dict[str, dict[Person, str]] = defaultdict(dict)  # by exercise
        self._in_group: dict[tuple[str, str], list[Person]] = {}
        self._worksheet_rows: dict[str, list[tuple[str, Listed]]] = defaultdict(list)  # by id
        for roster in sorted(rosters, key=lambda roster: roster.scope, reverse=True):
            self._join(roster.scope, {(roster.scope, row.id): row for row in roster.rows})
            for row in roster.rows if roster.platform == "Moodle" else ():
                self._worksheet_rows[row.id].append((roster.scope, row))
                if row.group:
                    self.put_in_group(
                        self._by_key[roster.scope, row.id], roster.exercise, row.group
                    )
        # A download is from its commonest exercise's assignment, whatever strays it holds.
        files = Counter((r.batch, r.exercise) for r in records if r.file and not r.is_stray)
        self._first_batch = {exercise: batch for batch, exercise in sorted(files, reverse=True)}
        self._commonest = dict(sorted(files, key=lambda pair: (files[pair], pair)))
        self._records, self._has_roster = records, bool(rosters)
        for scope, senders in self._senders_by_scope(records).items():
            self._join(scope, senders)
        self._people = list(dict.fromkeys(self._by_key.values()))
        self._give_names()

    def everyone(self) -> list[Person]:
        """A group's own folder is nobody, and nor is one who left without handing anything in."""
        people = {p for p in self._people if not all(row.has_left for row in p.rows.values())}
        for record in self._records:
            authors = self.authors(record)
            is_a_groups = any(self._members(record.sender.name, name) for name in self._groups)
            people.update(authors if record.file or record.cause or not is_a_groups else ())
        return sorted(people, key=lambda person: (person.name.casefold(), person.name))

    def is_stranger(self, person: Person) -> bool:
        return self._has_roster and not person.rows

    def put_in_group(self, person: Person, exercise: str, group: str) -> None:
        if old := self.group_of(person, exercise):
            self._in_group[exercise, spelling(old)].remove(person)
        self._groups[exercise][person] = group
        self._in_group.setdefault((exercise, spelling(group)), []).append(person)

    def group_of(self, person: Person, exercise: str) -> str:
        return self._groups[exercise].get(person, "")

    def sender_of(self, record: Record) -> Person:
        return self._by_key[self._key(record.sender)]

    def authors(self, record: Record) -> list[Person]:
        """Whose work it is: its sender's, or a whole group's."""
        sender = self.sender_of(record)
        if group := self.group_of(sender, record.exercise):
            return self._members(group, record.exercise)
        # Moodle's groups keep their names while their members change.
        weeks = [self._assignment_of(record)] * (record.sender.platform == "Moodle")
        weeks += [record.exercise] * (not record.is_stray)
        weeks.sort(key=lambda week: -self._first_batch.get(week, 0))
        return next(filter(None, (self._members(record.sender.name, w) for w in weeks)), [sender])

    def named(self, text: str, exercise: str) -> list[Person]:
        """Whom a teacher means: one person, a group's members or, in any doubt, nobody."""
        found = self._by_handle.get(text) or self._by_spelling.get(spelling(text), set())
        if len(found) != 1:
            return self._members(text, exercise)
        (person,) = found
        as_group = [] if person.rows else self._members(person.senders[0].name, exercise)
        return as_group or [person]

    def _members(self, group: str, exercise: str) -> list[Person]:
        return self._in_group.get((exercise, spelling(group)), [])

    def _senders_by_scope(self, records: Sequence[Record]) -> dict[str, dict[Key, Student]]:
        scopes: dict[str, dict[Key, Student]] = defaultdict(dict)
        for record in sorted(records, key=lambda r: (not r.sender.platform, r.batch, r.sender)):
            sender, exercise = record.sender, self._assignment_of(record)
            scope = scope_of(sender.platform, exercise) if sender.platform else str(record.batch)
            scopes[scope][self._key(sender)] = sender
        return scopes

    def _assignment_of(self, record: Record) -> str:
        return self._commonest.get(record.batch, record.exercise)

    def _key(self, sender: Student) -> Key:
        """That of the sender's row, if there is one."""
        own_id = id_in(sender.id) if sender.id.isdecimal() else sender.id
        if sender.platform == "Canvas":
            return "Canvas", own_id
        rows = self._worksheet_rows.get(own_id, []) if sender.platform else []
        fitting = ((scope, own_id) for scope, row in rows if _agrees(sender.name, row))
        return next(fitting, (sender.platform, own_id, sender.name))

    def _join(self, scope: str, found: Mapping[Key, Student | Listed]) -> None:
        for key in found.keys() & self._by_key.keys():
            self._add(self._by_key[key], scope, key, found[key])
        for index, clues in ((self._by_login, _logins), (self._by_spelling, _names)):
            fits = {
                key: _likeliest({p for clue in clues(one) for p in index[clue]})
                for key, one in found.items()
                if key not in self._by_key
            }
            claims = Counter(person for people in fits.values() for person in people)
            for key, people in fits.items():
                if len(people) == 1 and claims[person := people.pop()] == 1:
                    is_another = clues is _names and _has_other_address(person, scope, found[key])
                    if scope not in person.scopes and not is_another:
                        self._add(person, scope, key, found[key])
        for key, one in found.items():
            if key not in self._by_key:
                self._add(Person(), scope, key, one)

    def _add(self, person: Person, scope: str, key: Key, one: Student | Listed) -> None:
        self._by_key[key] = person
        person.scopes.add(scope)
        if isinstance(one, Listed):
            person.rows[scope] = one
        elif one not in person.senders:
            person.senders.append(one)
        self._by_handle[handle_of(one)].add(person)
        for login in _logins(one):
            self._by_login[login].add(person)
        for text in _logins(one) | _names(one) | {spelling(one.id)} - {""}:
            self._by_spelling[text].add(person)

    def _give_names(self) -> None:
        on_files: dict[Person, Student | Listed] = {}
        on_rosters: dict[Person, Student | Listed] = {}
        for person in self._people:
            rows = [person.rows[s] for s in sorted(person.rows, key=lambda s: (s != "roster", s))]
            known = {text for row in rows for text in _names(row) | _logins(row)}
            own = [sender for sender in person.senders if spelling(sender.name) in known]
            on_files[person] = (own or rows or person.senders)[0]
            on_rosters[person] = (rows or person.senders)[0]
        names, full_names = _told_apart(on_files.values()), _told_apart(on_rosters.values())
        for person, name, full_name in zip(self._people, names, full_names, strict=True):
            person.name, person.full_name = name, full_name


def _likeliest(people: set[Person]) -> set[Person]:
    """Those on a roster, if any. None is ruled out for having come already: they may come twice."""
    return {person for person in people if person.rows} or people


def _has_other_address(person: Person, scope: str, one: Student | Listed) -> bool:
    """Than this row of the same platform, which is then a namesake's."""
    alike = [row for s, row in person.rows.items() if s.split()[0] == scope.split()[0]]
    theirs = {a.casefold() for row in alike for a in row.logins if "@" in a}
    own = {a.casefold() for a in one.logins if "@" in a} if isinstance(one, Listed) else set()
    return bool(own and theirs) and own.isdisjoint(theirs)


def _told_apart(people: Collection[Student | Listed]) -> list[str]:
    namesakes = Counter(one.name for one in people)
    return [one.name if namesakes[one.name] == 1 and one.name else handle_of(one) for one in people]


def _agrees(name: str, row: Listed) -> bool:
    """From Moodle 4.1 a group's folder has the group's id, which may also be some student's."""
    if row.group and spelling(name) == spelling(row.group):
        return False
    is_blind = f"{spelling(name)}{row.id}" in _logins(row)  # "Participant 29"
    return is_blind or spelling(name).endswith(tuple(_names(row)))
