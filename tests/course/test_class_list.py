import pytest

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.class_list import read_class_list
from lecture_tools.teaching.results.roster import Listed, Roster
from tests.support.gradebook import worksheet


@pytest.fixture
def read(tmp_path):
    def roster(text):
        (tmp_path / "class.csv").write_text(text, encoding="utf-8-sig")
        return read_class_list(tmp_path / "class.csv")

    return roster


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann Abel\n\n  Bo  Bírd \n", ["Ann Abel", "Bo Bírd"]),
        ('Abel, Ann\n"Bird, Bo"\n李 明', ["Abel, Ann", "Bird, Bo", "李 明"]),
        ("Autumn\nName,,\nAbel, Ann\nBo Bird,,\n", ["Abel, Ann", "Bo Bird"]),
        ("Class of autumn\n\nNo.;STUDENT NAME\n1;Ann Abel\n;\n", ["Ann Abel"]),
        ("first_name\tSurname\nAnn\tAbel\n\tWulan\n", ["Abel, Ann", "Wulan"]),
        ("Name,First name\nAbel,Ann\n", ["Abel, Ann"]),
        ("Name,Surname\nAnn,Abel\n", ["Abel, Ann"]),
        ("Name,Group\nAnn Abel,Monday\nBo Bird,Monday\n", ["Ann Abel", "Bo Bird"]),
        (worksheet({7: "Ann Abel"}, "Draft - 2 days late", groups={7: "Owls"}), ["Ann Abel"]),
    ],
)
def test_names_alone(read, text, names):
    assert read(text) == Roster("", [Listed(name, name) for name in names])


def test_ids_are_the_students_own_wherever_the_row_is(read):
    header, rows = "Student,ID,E-mail,Login\n", "Al Lee,s01,al@u.example,\nAl Lee,,,lee2\n"
    expected = [
        Listed("s01", "Al Lee", ["s01", "al@u.example"]),
        Listed("lee2", "Al Lee", ["lee2"]),
    ]
    assert read(header + rows) == read(header + rows + rows) == Roster("", expected)
    assert read(f"{header}Bo Bird,t01,,\n{rows}").rows[1:] == expected


def test_an_id_that_a_spreadsheet_made_a_decimal(read):
    assert read("Name,Student number\nAnn,1200.0\n").rows == [Listed("1200", "Ann", ["1200"])]


def test_canvas_ids_stay_canvas_ids(read):
    text = 'Student,ID,SIS Login ID,Section,A (1)\nPoints Possible,,,,4\n"Abel, Ann",11,aa,B,\n'
    assert read(text) == Roster("Canvas", [Listed("11", "Abel, Ann", ["aa"])])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "lists no student"),
        ("Name,Email\n", "lists no student"),
        ("Vorname,Nachname\nAnn,Abel\n", "needs a column called Name.*'Vorname', 'Nachname'"),
        ("Al Lee\nAl Lee\n", "has 2 rows for 'Al Lee'"),
        ("Name,ID\nAnn,1\nBo,1\n", "has 2 rows for '1'"),
        ("Name,ID\nAnn Abel,1\nBird, Bo,2\n", "row 3 has more cells"),
    ],
)
def test_a_list_in_doubt_is_refused(read, text, said):
    with pytest.raises(CourseError, match=rf"class\.csv.*{said}"):
        read(text)
