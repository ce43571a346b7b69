# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: -all
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Exercise 23. Pruning
#
# *50 minutes, and 10 more for the side puzzle · goes with
# [lesson 23](../notebooks/23_pruning.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("23_pruning")

# %% [markdown]
# ## Task 1. One pruning decision, by hand (1 point)
#
# A node asks about the outlook, and has three leaves under it. These rows reach them:
#
# | Branch | Training rows | Validation rows |
# | --- | --- | --- |
# | sunny | 1 yes, 4 no | 2 yes, 1 no |
# | overcast | 6 yes, 0 no | 1 yes, 2 no |
# | rainy | 1 yes, 2 no | 1 yes, 3 no |
#
# Give the two numbers that reduced-error pruning compares, as a list:
# `[errors with the question, errors with a leaf in its place]`.

# %%
# Task: outlook_pruning_errors
### BEGIN SOLUTION
# The leaves say no, yes, no. A single leaf says yes, for 8 of the 14 training rows.
outlook_pruning_errors = [2 + 2 + 1, 1 + 2 + 3]
### END SOLUTION

# %%
check("outlook_pruning_errors")

# %%
# Definition: outlook_pruning_errors
from lecture_lib.course.tasks import (
    ChoiceTask,
    FunctionTask,
    Mistake,
    Pitfall,
    TableTask,
    ValueTask,
    altered,
    with_variants,
)

OUTLOOKS = ["sunny", "overcast", "rainy"]


def outlook_node(training, validation):
    """Both have a pair for each branch: its rows of "yes", and of "no"."""
    S, V = np.array(training), np.array(validation)

    def errors(labelled_by, judged_on):
        right = judged_on[range(3), labelled_by.argmax(axis=1)].sum()
        right_as_leaf = judged_on[:, labelled_by.sum(axis=0).argmax()].sum()
        return judged_on.sum() - np.array([right, right_as_leaf])

    kept, cut = right = errors(S, V)
    says, leaf_says = S.argmax(axis=1), S.sum(axis=0).argmax()
    word, missed = ["yes", "no"], V[range(3), 1 - says]
    lines = [
        f"| {name} | {s[0]} yes, {s[1]} no | {v[0]} yes, {v[1]} no |"
        for name, s, v in zip(OUTLOOKS, S, V, strict=True)
    ]
    mistakes = [
        Mistake("counts training errors", errors(S, S), "Those are errors on the training rows."),
        Mistake(
            "gives the new leaf the other class",
            [kept, V.sum() - cut],
            "The first number is right, but the second counts the rows that the new leaf gets "
            "right. It answers with the most common class of all the node's training rows.",
        ),
        Mistake(
            "labels all leaves by the validation rows",
            errors(V, V),
            "That lets the validation rows choose the leaves' answers. They only judge them.",
        ),
        Mistake(
            "swaps the two", [cut, kept], "Check the order: first with the question, then without."
        ),
        Mistake(
            "counts both sets",
            errors(S, S + V),
            "That counts the errors on the training rows too. Only the validation rows judge.",
        ),
        Mistake(
            "gives rates",
            right / V.sum(),
            "Those are error rates. Give the numbers of errors.",
        ),
    ]
    if 2 * kept != V.sum():  # else it is the second mistake again
        mistakes += [
            Mistake("counts right answers", V.sum() - right, "Those count the right answers.")
        ]
    return ValueTask(
        points=1,
        question="A node asks about the outlook, and has three leaves under it. These rows reach "
        "them:\n\n| Branch | Training rows | Validation rows |\n| --- | --- | --- |\n"
        + "\n".join(lines)
        + "\n\nGive the two numbers that reduced-error pruning compares, as a list: "
        "`[errors with the question, errors with a leaf in its place]`.",
        answer=right,
        worked=f"By their training rows, the three leaves say {word[says[0]]}, {word[says[1]]} and "
        f"{word[says[2]]}. They miss {' + '.join(map(str, missed))} = {kept} of the validation "
        f"rows. A single leaf says {word[leaf_says]}, like {S[:, leaf_says].sum()} of the "
        f"{S.sum()} training rows, and misses {' + '.join(map(str, V[:, 1 - leaf_says]))} = {cut}. "
        f"So the answer is [{kept}, {cut}], and the question {'stays' if kept < cut else 'goes'}.",
        mistakes=mistakes,
        hints=[
            "Use the training rows to write down what each leaf says, and what a single leaf "
            "would.",
            "Then count the validation rows that disagree.",
        ],
    )


def draw_outlook_rows(rng):
    while True:
        S, V = rng.integers(7, size=(3, 2)), rng.integers(5, size=(3, 2))
        tied = any(yes == no for yes, no in [*S, *V, S.sum(axis=0)])
        if not tied and len(set(S.argmax(axis=1))) == 2:
            return {"training": S, "validation": V}


task = with_variants(
    outlook_node,
    {"training": [(1, 4), (6, 0), (1, 2)], "validation": [(2, 1), (1, 2), (1, 3)]},
    draw_outlook_rows,
)

# %% [markdown]
# ## Task 2. Prune a whole tree (3 points)
#
# Here a node is a dictionary. `node["errors"]` is the number of validation errors that it would
# make as a leaf, and `node["children"]` is a list of nodes, which is empty for a leaf. No row has
# a gap, so a subtree's errors are the sum of its leaves' errors.
#
# Write `after_reduced_error(node)`. It returns the pair `(errors, leaves)`: the validation errors
# and the number of leaves of the tree under `node`, once reduced-error pruning has finished.


# %%
# Task: after_reduced_error
def after_reduced_error(node):
    ### BEGIN SOLUTION
    below = [after_reduced_error(child) for child in node["children"]]
    errors, leaves = sum(e for e, _ in below), sum(count for _, count in below)
    return (errors, leaves) if below and errors < node["errors"] else (node["errors"], 1)
    ### END SOLUTION


# %%
check("after_reduced_error")
### BEGIN HIDDEN TESTS
tips = [{"errors": errors, "children": []} for errors in (10, 20, 30)]
tied, useful = {"errors": 60, "children": tips}, {"errors": 61, "children": tips}
assert list(after_reduced_error({"errors": 121, "children": [tied, useful]})) == [120, 4]
assert list(after_reduced_error({"errors": 120, "children": [tied, useful]})) == [120, 1]
### END HIDDEN TESTS


# %%
# Definition: after_reduced_error
def node_of(errors, *children):
    return {"errors": errors, "children": list(children)}


def random_node(rng, depth, widest):
    if depth == 0:
        return node_of(int(rng.integers(4)))
    depths = rng.permutation([depth - 1, *rng.integers(depth, size=rng.integers(1, widest))])
    children = [random_node(rng, below, widest) for below in depths]
    return node_of(max(0, sum(c["errors"] for c in children) + int(rng.integers(-2, 3))), *children)


def unpruned(node):
    if not node["children"]:
        return np.array([node["errors"], 1])
    return sum(map(unpruned, node["children"]))


def questions_in(node):
    below = [question for child in node["children"] for question in questions_in(child)]
    return [node, *below] if node["children"] else []


def saving(question):
    return question["errors"] - sum(after_reduced_error(c)[0] for c in question["children"])


def in_steps(node):
    own, children = node["errors"], node["children"]
    if not children:
        return node["errors"], 1
    below = np.array([in_steps(child) for child in children])
    errors, leaves = below[:, 0].sum(), below[:, 1].sum()
    if own <= errors:
        return own, 1
    return errors, leaves


def cutting_if(condition):
    return altered(in_steps, "own <= errors", condition)


def returning(old, new):
    return altered(in_steps, f"return {old}", f"return {new}")


task = FunctionTask(
    points=3,
    cases=[
        {"node": node_of(2)},
        {"node": node_of(3, node_of(1), node_of(1))},
        {"node": node_of(1, node_of(2), node_of(1))},
        {"node": node_of(2, node_of(1), node_of(1))},
        {"node": node_of(0, node_of(0), node_of(0))},
        {"node": node_of(5, node_of(1), node_of(0), node_of(2))},
        {"node": node_of(4, node_of(1, node_of(2), node_of(2)), node_of(1))},
        {"node": node_of(4, node_of(3, node_of(0), node_of(1)), node_of(2))},
        {"node": node_of(2, node_of(3, node_of(0), node_of(1)), node_of(2))},
    ],
    random_case=lambda rng: {"node": random_node(rng, rng.integers(1, 4), rng.integers(2, 4))},
    mistakes=[
        Mistake("never prunes", unpruned, "That is the tree as it grew. Would a leaf do as well?"),
        Mistake(
            "always prunes",
            cutting_if("True"),
            "That makes a leaf of every tree. A question stays if it saves errors.",
        ),
        Mistake(
            "keeps the question in a tie",
            cutting_if("own < errors"),
            "In a tie the leaf wins: a question has to save errors.",
        ),
        Mistake(
            "turns the comparison round",
            cutting_if("own >= errors"),
            "That prunes the questions that save errors, and keeps those that add some.",
        ),
        Mistake(
            "keeps the worse of the two",
            cutting_if("own > errors"),
            "That keeps whichever makes more errors, the leaf or the question.",
        ),
        Mistake(
            "prunes from the top down",
            cutting_if("own <= unpruned(node)[0]"),
            "That compares a leaf with the subtree as it grew. Prune the children first.",
        ),
        Mistake(
            "looks only one level down",
            cutting_if("own <= sum(child['errors'] for child in children)"),
            "That treats the children as leaves. Judge a question with all that is left below it.",
        ),
        Mistake(
            "prunes only the lowest questions",
            cutting_if("own <= errors and len(questions_in(node)) == 1"),
            "That tries only the questions that had nothing but leaves below them. Try every one.",
        ),
        Mistake(
            "spares a question above one that stays",
            cutting_if("own <= errors and leaves == len(children)"),
            "That spares a question whenever one below it stays. Here a whole subtree goes if a "
            "leaf does as well.",
        ),
        Mistake(
            "compares with a single child",
            cutting_if("own <= below[:, 0].max()"),
            "That compares the leaf with one child at a time. Add up the children's errors.",
        ),
        Mistake(
            "compares with the children's mean",
            cutting_if("own <= errors / len(children)"),
            "That compares the leaf with the children's mean. These are counts, so add them up.",
        ),
        Mistake(
            "prunes only the root",
            altered(in_steps, "in_steps(child)", "unpruned(child)"),
            "That tries only the top question. The children must be pruned too, and first.",
        ),
        Mistake(
            "never prunes the root",
            lambda node: sum(np.array(in_steps(c)) for c in node["children"] or [node]),
            "That never tries the top question. It can become a leaf like any other.",
        ),
        Mistake(
            "does not go down",
            altered(in_steps, "in_steps(child)", "(child['errors'], 1)"),
            "That takes every child for a leaf. A child may have children of its own.",
        ),
        Mistake(
            "assumes two children",
            altered(in_steps, "in children]", "in children[:2]]"),
            "That looks at the first two children only. A question may have more.",
        ),
        Mistake(
            "keeps only the first child",
            altered(in_steps, "in children]", "in children[:1]]"),
            "Only the first child counts. Does your loop return too early?",
        ),
        Mistake(
            "keeps only the last child",
            altered(in_steps, "in children]", "in children[-1:]]"),
            "Only the last child counts. Add up what all the children give.",
        ),
        Mistake(
            "adds the node's own errors",
            returning("errors, leaves", "errors + own, leaves"),
            "That adds a question's own errors to its leaves'. It makes those only as a leaf.",
        ),
        Mistake(
            "reports a kept question's own errors",
            returning("errors, leaves", "own, leaves"),
            "That gives the errors that the node would make as a leaf, even where it stays.",
        ),
        Mistake(
            "keeps the pruned branches' errors",
            returning("own, 1", "errors, 1"),
            "That keeps the errors of branches that have gone. The new leaf has its own.",
        ),
        Mistake(
            "counts questions as leaves",
            returning("errors, leaves", "errors, leaves + 1"),
            "The errors are right, but that counts every node. A question is not a leaf.",
        ),
        Mistake(
            "counts children for leaves",
            returning("errors, leaves", "errors, len(children)"),
            "That counts the node's children. A child that keeps its question has several leaves.",
        ),
        Mistake(
            "counts the pruned leaves",
            returning("own, 1", "own, leaves"),
            "The errors are right, but those are the leaves before pruning. A pruned subtree is "
            "one leaf.",
        ),
        Mistake(
            "does not count the new leaf",
            returning("own, 1", "own, 0"),
            "The errors are right, but the leaf that takes a question's place is not counted.",
        ),
        Mistake(
            "does not count the old leaves",
            returning('node["errors"], 1', "own, 0"),
            "The errors are right, but a node with no children is not counted. It is one leaf.",
        ),
        Mistake(
            "gives a leaf no errors",
            returning('node["errors"], 1', "0, 1"),
            "That gives a node with no children no errors. It makes its own.",
        ),
        Mistake(
            "treats a leaf as a question",
            altered(after_reduced_error, "below and ", ""),
            "That weighs a leaf against its empty list of children, which makes no errors. A leaf "
            "has nothing to prune, so deal with it first.",
        ),
        Mistake(
            "returns only the errors",
            lambda node: in_steps(node)[0],
            "Those are the errors. Return the number of leaves with them, as a pair.",
        ),
        Mistake(
            "takes the worst child's errors",
            altered(in_steps, "below[:, 0].sum()", "below[:, 0].max()"),
            "That takes the errors of the worst child alone. Add up the children's errors.",
        ),
        Mistake(
            "takes the best child's errors",
            altered(in_steps, "below[:, 0].sum()", "below[:, 0].min()"),
            "That takes the errors of the best child alone. Add up the children's errors.",
        ),
        Mistake(
            "takes the children's mean errors",
            altered(in_steps, "below[:, 0].sum()", "below[:, 0].mean()"),
            "That takes the mean of the children's errors. These are counts, so add them up.",
        ),
        Mistake(
            "keeps only the last child's errors",
            altered(in_steps, "below[:, 0].sum()", "below[-1, 0]"),
            "Only the last child's errors count. Add up those of them all.",
        ),
        Mistake(
            "keeps only the last child's leaves",
            altered(in_steps, "below[:, 1].sum()", "below[-1, 1]"),
            "The errors are right, but the leaves are not added up. A question that stays has all "
            "its children's leaves.",
        ),
        Mistake(
            "takes the children's errors as leaves",
            altered(in_steps, "below[:, 0].sum()", "sum(child['errors'] for child in children)"),
            "That adds up the errors that the children would make as leaves. Use those that they "
            "make once they are pruned.",
        ),
        Mistake(
            "takes the errors before pruning",
            altered(in_steps, "below[:, 0].sum()", "unpruned(node)[0]"),
            "That takes the subtree's errors as it grew. Use those that the children make once "
            "they are pruned.",
        ),
        Mistake(
            "starts the errors at 1",
            altered(in_steps, "below[:, 0].sum()", "below[:, 0].sum() + 1"),
            "That charges each question one error more than its leaves make. Does your sum start "
            "at 0?",
        ),
        Mistake(
            "counts the depth",
            altered(in_steps, "below[:, 1].sum()", "below[:, 1].max() + 1"),
            "The errors are right, but that counts levels. Add up the children's leaves.",
        ),
        Mistake(
            "counts two leaves for a question",
            returning("errors, leaves", "errors, 2"),
            "The errors are right, but that gives every question two leaves. Add up the "
            "children's.",
        ),
        Mistake(
            "counts the leaves before pruning",
            returning("errors, leaves", "errors, unpruned(node)[1]"),
            "The errors are right, but a question that stays counts the leaves that it grew with. "
            "Some below it have gone.",
        ),
        Mistake(
            "counts the children of a pruned node",
            returning("own, 1", "own, len(children)"),
            "The errors are right, but a pruned node still counts its children. It is one leaf.",
        ),
        Mistake(
            "weighs the leaves too",
            cutting_if("own + 1 <= errors + leaves"),
            "That prunes a question that saves a single error. Here leaves cost nothing: any "
            "saving is enough.",
        ),
        Mistake(
            "prunes only ties",
            cutting_if("own == errors"),
            "That prunes only in a tie. A question that adds errors goes too.",
        ),
        Mistake(
            "looks one level down, and keeps a tie",
            cutting_if("own < sum(child['errors'] for child in children)"),
            "That treats the children as leaves, and keeps a question in a tie. Judge it with all "
            "that is left below it, and let the leaf win a tie.",
        ),
        Mistake(
            "compares with the best child",
            cutting_if("own <= below[:, 0].min()"),
            "That compares the leaf with one child at a time. Add up the children's errors.",
        ),
        Mistake(
            "returns only the leaves",
            lambda node: in_steps(node)[1],
            "That is the number of leaves. Return the errors before it, as a pair.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a lone leaf",
            lambda node: not node["children"],
            "the whole tree is one leaf",
            "It has nothing to prune, makes its own errors, and counts as a leaf.",
        ),
        Pitfall(
            "mishandles ties",
            lambda node: any(saving(question) == 0 for question in questions_in(node)),
            "a leaf ties with the question that it would replace",
            "A question has to save errors to stay.",
        ),
        Pitfall(
            "mishandles three branches",
            lambda node: any(len(question["children"]) > 2 for question in questions_in(node)),
            "a question has more than two branches",
            "Every child adds its errors and its leaves.",
        ),
        Pitfall(
            "mishandles deep trees",
            lambda node: len(questions_in(node)) > 1,
            "one question lies below another",
            "Prune each child first, and go on with the errors and leaves that it has afterwards.",
        ),
    ],
    also_right=[in_steps],
    hints=[
        "A leaf gives `(node['errors'], 1)`. For any other node, call your function on each child.",
        "Add up the children's errors and leaves. Keep them only if they make fewer errors.",
    ],
)

# %% [markdown]
# ## Task 3. As good, within the noise (2 points, optional)
#
# A validation error $E$ on $m$ rows has the standard error $\sqrt{E(1 - E)/m}$. So as not to chase
# that noise, the *one-standard-error rule* takes the smallest tree whose error is at most the
# lowest error plus the standard error of that lowest error.
#
# Write `leaves_within_one_se(leaves, errors, m)`. The arrays `leaves` and `errors` give each
# candidate tree's number of leaves and validation error rate, in no special order. Return the
# number of leaves of the tree that the rule takes.


# %%
# Task: leaves_within_one_se
def leaves_within_one_se(leaves, errors, m):
    ### BEGIN SOLUTION
    best = errors.min()
    return leaves[errors <= best + np.sqrt(best * (1 - best) / m)].min()
    ### END SOLUTION


# %%
check("leaves_within_one_se")
### BEGIN HIDDEN TESTS
# The limit is 0.1 + 0.01 on 900 rows, and 0.1 + 0.1 on 9.
sizes, rates = np.array([70, 41, 55, 90]), np.array([0.1, 0.19, 0.105, 0.102])
assert leaves_within_one_se(sizes, rates, 900) == 55
assert leaves_within_one_se(sizes, rates, 9) == 41
### END HIDDEN TESTS


# %%
# Definition: leaves_within_one_se
def within(margin):
    return lambda leaves, errors, m: min(leaves[errors <= min(errors) + margin(min(errors), m)])


def standard_error(error, m):
    return np.sqrt(error * (1 - error) / m)


def taking(pick):
    """`pick` gets the leaves and the errors of the trees that are good enough."""

    def answer(leaves, errors, m):
        good = errors <= min(errors) + standard_error(min(errors), m)
        return pick(leaves[good], errors[good])

    return answer


def ladder(best, margins, m):
    """Each tree is smaller and worse than the one before, so the result shows the margin used."""
    return {"leaves": np.arange(len(margins), 0, -1), "errors": best + np.array(margins), "m": m}


def random_trees(rng):
    leaves, errors = rng.permutation(20)[:5] + 1, rng.integers(10, 30, 5) / 100
    if rng.random() < 0.5:
        leaves.sort()
    return {"leaves": leaves, "errors": errors, "m": rng.choice([60, 150, 350])}


task = FunctionTask(
    points=2,
    optional=True,
    cases=[
        {"leaves": np.array([9, 4, 1]), "errors": np.array([0.2, 0.23, 0.4]), "m": 100},
        {"leaves": np.array([2, 9, 5]), "errors": np.array([0.25, 0.2, 0.21]), "m": 400},
        # These numbers are exact in binary, so no way of working out the limit can miss it.
        {"leaves": np.array([6, 3, 1]), "errors": np.array([0.5, 0.625, 0.75]), "m": 16},
        {"leaves": np.array([3, 1]), "errors": np.array([0.0, 0.1]), "m": 50},
        {"leaves": np.array([9, 4, 1]), "errors": np.array([0.1, 0.132, 0.4]), "m": 100},
        {"leaves": np.array([8, 5, 2]), "errors": np.array([0.2, 0.2, 0.4]), "m": 100},
        ladder(0.2, [0, 0.001, 0.003, 0.015, 0.039, 0.043, 0.07, 0.085, 0.3], 100),
        ladder(0.3, [0, 0.02, 0.04, 0.14, 0.15, 0.17, 0.25], 10),
        ladder(0.2, [0, 0.0005, 0.0038, 0.006, 0.045, 0.048, 0.42], 100),
    ],
    random_case=random_trees,
    mistakes=[
        Mistake(
            "takes the lowest error",
            within(lambda best, m: 0),
            "That tree has the lowest error, but a smaller one is close enough. Check your margin.",
        ),
        Mistake(
            "takes the first lowest error",
            taking(lambda leaves, errors: leaves[errors.argmin()]),
            "That tree has the lowest error. Of all that are within the limit, take the smallest.",
        ),
        Mistake(
            "loses the root",
            within(lambda best, m: best * (1 - best) / m),
            "That margin is the variance, which is far too narrow. Is the square root missing?",
        ),
        Mistake(
            "leaves m outside the root",
            within(lambda best, m: np.sqrt(best * (1 - best)) / m),
            "That margin is too narrow. The division by m belongs under the square root.",
        ),
        Mistake(
            "forgets m",
            within(lambda best, m: np.sqrt(best * (1 - best))),
            "That margin is too wide. It should shrink as the validation set grows.",
        ),
        Mistake(
            "forgets 1 - E",
            within(lambda best, m: np.sqrt(best / m)),
            "That margin is a little too wide. Is the factor 1 − E missing?",
        ),
        Mistake(
            "forgets E",
            within(lambda best, m: np.sqrt((1 - best) / m)),
            "That margin is too wide. Under the root, 1 − E is multiplied by E.",
        ),
        Mistake(
            "divides by m - 1",
            within(lambda best, m: standard_error(best, m - 1)),
            "That margin is a touch too wide. This standard error divides by m, not by m − 1.",
        ),
        Mistake(
            "takes two standard errors",
            within(lambda best, m: 1.96 * standard_error(best, m)),
            "That margin is about two standard errors, as in a 95% interval. The rule allows one.",
        ),
        Mistake(
            "counts the trees for m",
            lambda leaves, errors, m: leaves_within_one_se(leaves, errors, len(errors)),
            "That divides by the number of trees. The noise depends on the number of rows, m.",
        ),
        Mistake(
            "uses the spread of the errors",
            lambda leaves, e, m: min(leaves[e <= min(e) + e.std()]),
            "That margin is the spread among the trees. Use the formula, with the lowest error.",
        ),
        Mistake(
            "uses the spread of the errors over the root of m",
            lambda leaves, e, m: min(leaves[e <= min(e) + e.std() / m**0.5]),
            "That margin comes from the spread among the trees. It should come from the lowest "
            "error and m alone.",
        ),
        Mistake(
            "uses each tree's own standard error",
            lambda leaves, e, m: min(leaves[e <= min(e) + standard_error(e, m)]),
            "That gives each tree its own limit. Whose standard error does the rule use?",
        ),
        Mistake(
            "starts from the mean error",
            altered(leaves_within_one_se, "errors.min()", "errors.mean()"),
            "That starts from the trees' mean error. The limit starts from the lowest.",
        ),
        Mistake(
            "starts from the largest tree",
            altered(leaves_within_one_se, "errors.min()", "errors[leaves.argmax()]"),
            "That starts from the largest tree's error, which need not be the lowest.",
        ),
        Mistake(
            "takes the smallest tree of all",
            lambda leaves, errors, m: min(leaves),
            "That is the smallest tree of all, whatever its error. Does your limit start from the "
            "lowest error, and do you apply it?",
        ),
        Mistake(
            "refuses a tree on the limit",
            altered(leaves_within_one_se, "<=", "<"),
            "A tree whose error is exactly at the limit is good enough.",
        ),
        Mistake(
            "takes the largest tree",
            taking(lambda leaves, errors: max(leaves)),
            "That is the largest of the trees within the limit. The rule wants the smallest.",
        ),
        Mistake(
            "takes the first tree",
            taking(lambda leaves, errors: leaves[0]),
            "That is the first tree within the limit. The arrays are not in order of size.",
        ),
        Mistake(
            "takes the last tree",
            taking(lambda leaves, errors: leaves[-1]),
            "That is the last tree within the limit. The arrays are not in order of size.",
        ),
        Mistake(
            "takes the tree nearest the limit",
            taking(lambda leaves, errors: leaves[errors.argmax()]),
            "That tree has the highest error within the limit. It need not be the smallest.",
        ),
        Mistake(
            "sorts only the sizes",
            lambda leaves, errors, m: leaves_within_one_se(np.sort(leaves), errors, m),
            "That sorts the sizes without their errors. Keep each error with its own tree.",
        ),
        Mistake(
            "mixes up positions",
            lambda leaves, e, m: leaves[taking(lambda good, _: good.argmin())(leaves, e, m)],
            "That finds a position among the trees within the limit, and looks it up among all.",
        ),
        Mistake(
            "returns the position",
            lambda leaves, errors, m: list(leaves).index(leaves_within_one_se(leaves, errors, m)),
            "That is the tree's position in the array. Return its number of leaves.",
        ),
        Mistake(
            "returns the error",
            taking(lambda leaves, errors: errors[leaves.argmin()]),
            "That is the right tree's error. Return its number of leaves.",
        ),
        Mistake(
            "counts the trees",
            taking(lambda leaves, errors: len(leaves)),
            "That is how many trees are within the limit. Return the size of the smallest.",
        ),
        Mistake(
            "halves for the root",
            within(lambda best, m: best * (1 - best) / m / 2),
            "That margin is far too narrow. Is your square root one? `x**1/2` only halves.",
        ),
        Mistake(
            "takes the root of E alone",
            within(lambda best, m: np.sqrt(best) * (1 - best) / m),
            "That margin is too narrow. The root goes over the whole fraction.",
        ),
        Mistake(
            "takes the root of m alone",
            within(lambda best, m: best * (1 - best) / np.sqrt(m)),
            "That margin is too narrow. E(1 − E) belongs under the square root too.",
        ),
        Mistake(
            "divides only E by m",
            within(lambda best, m: np.sqrt(best * (1 - best / m))),
            "That margin is too wide. All of E(1 − E) is divided by m, so check your brackets.",
        ),
        Mistake(
            "adds for 1 - E",
            within(lambda best, m: np.sqrt(best * (1 + best) / m)),
            "That margin is a little too wide. The second factor is 1 − E.",
        ),
        Mistake(
            "takes a relative margin",
            within(lambda best, m: best * standard_error(best, m)),
            "That multiplies the lowest error by 1 plus its standard error. Just add the two.",
        ),
        Mistake(
            "takes the mean tree's standard error",
            lambda leaves, e, m: min(leaves[e <= min(e) + standard_error(e.mean(), m)]),
            "That takes the standard error of the trees' mean error. Take that of the lowest.",
        ),
        Mistake(
            "takes the worst tree's standard error",
            lambda leaves, e, m: min(leaves[e <= min(e) + standard_error(e.max(), m)]),
            "That takes the standard error of the highest error. Take that of the lowest.",
        ),
        Mistake(
            "uses the sample spread over the root of the count",
            lambda leaves, e, m: min(leaves[e <= min(e) + e.std() / len(e) ** 0.5]),
            "That is a standard error of the trees' mean. Use the formula, with the lowest error "
            "and m.",
        ),
        Mistake(
            "starts from the first tree",
            altered(leaves_within_one_se, "errors.min()", "errors[0]"),
            "That starts from the first tree's error, which need not be the lowest.",
        ),
        Mistake(
            "sorts only the errors",
            lambda leaves, errors, m: leaves_within_one_se(leaves, np.sort(errors), m),
            "That sorts the errors without their sizes. Keep each error with its own tree.",
        ),
        Mistake(
            "takes the trees beyond the limit",
            lambda leaves, e, m: min(leaves[e > min(e) + standard_error(min(e), m)]),
            "That takes a tree whose error is above the limit. Which way does your comparison "
            "point?",
        ),
        Mistake(
            "returns the limit",
            lambda leaves, e, m: min(e) + standard_error(min(e), m),
            "That is the limit. Now find the smallest tree within it.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles the limit itself",
            lambda leaves, e, m: any(e == min(e) + standard_error(min(e), m)),
            "a tree's error is exactly at the limit",
            "Such a tree is good enough.",
        ),
        Pitfall(
            "mishandles tied errors",
            lambda leaves, errors, m: len(set(errors)) < len(errors),
            "two trees have the same error",
            "Both count, and their sizes decide.",
        ),
    ],
    also_right=[within(lambda best, m: (best - best**2) ** 0.5 / m**0.5)],
    hints=[
        "Work out one limit first, from `errors.min()` and `m`.",
        "`leaves[errors <= limit]` are the sizes of the trees that are good enough.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report says: "We grew a tree on 600 rows, and pruned it on the other 300. Its error on those 300
# fell from 0.31 to 0.21. It was not grown on them, so we expect an error of 0.21 in use." What
# should they do? Answer with a letter, such as `"a"`.
#
# - **(a)** Nothing: the two sets are disjoint.
# - **(b)** Report the pruned tree's error on the 600 rows, which are more.
# - **(c)** Report its error on all 900 rows.
# - **(d)** Measure it on rows that neither grew it nor pruned it.

# %%
# Task: pruned_report_remedy
### BEGIN SOLUTION
pruned_report_remedy = "d"
### END SOLUTION

# %%
check("pruned_report_remedy")

# %%
# Definition: pruned_report_remedy
task = ChoiceTask(
    points=1,
    options={
        "a": "They are disjoint. But could pruning have made the error on those 300 rise?",
        "b": "Those rows chose every question in the tree, so they flatter it too.",
        "c": "Each of the 900 rows had a part in making the tree. Mixing them doesn't undo that.",
        "d": "Every step was chosen to suit the 300 rows, so 0.21 is likely to be too low. Only a "
        "test set can say how much of the fall is real.",
    },
    hints=["Which rows had a say in the shape of the final tree?"],
)

# %% [markdown]
# ## Task 5. A price for every leaf (3 points)
#
# Each row of the `ionosphere` table is a radar echo from the upper atmosphere, which is good if it
# shows some structure there. scikit-learn's `DecisionTreeClassifier(ccp_alpha=alpha,
# random_state=0)` grows a whole tree, and then prunes the branches that are not worth a price of
# `alpha` for each leaf. At 0 it prunes nothing. How far should it prune?
#
# Write `choose_leaf_price(training, validation, test, alphas)`. Each of the first three is a pair
# `(X, y)`, and `alphas` is a list of prices in rising order. Grow one such tree on the training
# rows for each price, and choose the one with the fewest validation errors. In a tie, take the
# highest price, as the lesson takes the leaf. Keep that tree as it is, without fitting it again.
#
# Return three numbers: the chosen price, its tree's validation **error rate**, and the error rate
# that you would report for that tree.

# %%
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets


def three_sets(data, seed):
    """Three pairs (X, y): half of the rows for training, a quarter each for validation and test."""
    X, X_rest, y, y_rest = train_test_split(
        data.X, data.y, test_size=0.5, stratify=data.y, random_state=seed
    )
    X_val, X_test, y_val, y_test = train_test_split(
        X_rest, y_rest, test_size=0.5, stratify=y_rest, random_state=seed
    )
    return (X, y), (X_val, y_val), (X_test, y_test)


ionosphere = datasets.load("ionosphere")
echo_sets = three_sets(ionosphere, seed=1)
leaf_prices = [0, 0.01, 0.02, 0.04, 0.08, 0.16]
ionosphere  # try your function in a new cell: choose_leaf_price(*echo_sets, leaf_prices)


# %%
# Task: choose_leaf_price
def choose_leaf_price(training, validation, test, alphas):
    ### BEGIN SOLUTION
    trees = [DecisionTreeClassifier(ccp_alpha=a, random_state=0).fit(*training) for a in alphas]
    best = max(trees, key=lambda tree: (tree.score(*validation), tree.ccp_alpha))
    return best.ccp_alpha, 1 - best.score(*validation), 1 - best.score(*test)
    ### END SOLUTION


# %%
check("choose_leaf_price")
### BEGIN HIDDEN TESTS
# One question tells the 50 setosas from the next 50 irises, and lowers the Gini impurity by 0.5.
# So only the price 0.6 prunes it. In the test set, 5 of the 20 labels are made wrong.
iris = datasets.load("iris")
petals, species = iris.X.iloc[:100, 2:], iris.y.iloc[:100]
spoilt = species.iloc[4::5].copy()
spoilt.iloc[:5] = species.iloc[-1]
sets = [(petals.iloc[start::5], species.iloc[start::5]) for start in (0, 1)]
result = choose_leaf_price(*sets, (petals.iloc[4::5], spoilt), [0, 0.1, 0.3, 0.6])
assert np.allclose(list(result), [0.3, 0, 0.25], atol=0.005)
### END HIDDEN TESTS

# %%
# Probe: choose_leaf_price
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.values import plain
from lecture_lib.course.watching import watching

ALPHAS = [0, 0.01, 0.02, 0.04, 0.08, 0.16]


def price_in(result, alphas):
    first = result[0] if isinstance(result, list) and result else None
    return first if first in alphas else None


def probe(answer, seed, alphas=ALPHAS):
    data = datasets.load("ionosphere")
    X, y = data.X, data.y
    S, rest = train_test_split(range(len(y)), test_size=0.5, stratify=y, random_state=seed)
    V, T = train_test_split(rest, test_size=0.5, stratify=y.iloc[rest], random_state=seed)

    def tried(test_labels):
        sets = [(X.iloc[rows], y.iloc[rows]) for rows in (S, V)]
        return answer(*sets, (X.iloc[T], test_labels), list(alphas))

    with watching(X) as watch:
        result = tried(y.iloc[T])
    watch.require_honest_test(T)
    trees = [fit for fit in watch.fits if isinstance(fit.estimator, DecisionTreeClassifier)]
    asked = DecisionTreeClassifier(random_state=0).get_params()
    if watch.fits and asked not in [fit.estimator.get_params() | {"ccp_alpha": 0} for fit in trees]:
        raise Fault(
            "uses another tree",
            "your trees are not the task's. Give `DecisionTreeClassifier` just `ccp_alpha` and "
            "`random_state=0`, which settles the ties between equally good questions.",
        )
    if any(fit.rows & set(V) for fit in trees):
        raise Fault(
            "fits on validation rows",
            "a tree was fitted on validation rows. Here they only judge: grow every tree on the "
            "training rows, and keep the chosen one as it is.",
        )
    # With every test label turned round, the worst tree on the test rows becomes the best.
    price = price_in(plain(result), alphas)
    if price is not None and len([p for p in watch.predictions if p.rows.keys() & set(T)]) > 1:
        other = price_in(plain(tried(y.iloc[T].map({"good": "bad", "bad": "good"}))), alphas)
        if other not in (None, price):
            raise Fault(
                "chooses on the test rows",
                "your choice of price changed when only the test rows' labels were changed. Rows "
                "that prune a tree can't also measure it, so choose on the validation rows alone.",
            )
    return result


# %%
# Definition: choose_leaf_price
from sklearn.model_selection import GridSearchCV


def price_by_price(training, validation, test, alphas):
    fewest = np.inf
    for alpha in alphas:
        tree = DecisionTreeClassifier(ccp_alpha=alpha, random_state=0)
        tree.fit(*training)
        error = np.mean(tree.predict(validation[0]) != validation[1])
        if error <= fewest:
            fewest, price, best = error, alpha, tree
    return [price, fewest, np.mean(best.predict(test[0]) != test[1])]


def by_grid_search(training, validation, test, alphas):
    X, y = (np.concatenate(parts) for parts in zip(training, validation, strict=True))
    split = np.split(np.arange(len(y)), [len(training[1])])
    tree = DecisionTreeClassifier(random_state=0)
    search = GridSearchCV(tree, {"ccp_alpha": alphas[::-1]}, cv=[split], refit=False).fit(X, y)
    tree.set_params(**search.best_params_).fit(*training)
    return np.array([tree.ccp_alpha, 1 - search.best_score_, 1 - tree.score(*test)])


RATES = {}


def from_rates(result):
    """`result` gets the prices, the right position, and all the trees' errors on each set.

    The trees are grown once for all such mistakes, which keeps the build quick.
    """

    def answer(training, validation, test, alphas):
        if (key := (*training[1].index, *alphas)) not in RATES:
            trees = [DecisionTreeClassifier(ccp_alpha=a, random_state=0) for a in alphas]
            trees = [tree.fit(*training) for tree in trees]
            sets = training, validation, test
            RATES[key] = np.array([[1 - tree.score(*rows) for tree in trees] for rows in sets])
        S, V, T = RATES[key]
        return result(alphas, np.flatnonzero(V.min() == V)[-1], S, V, T)

    return answer


def choosing(position):
    return from_rates(lambda a, i, S, V, T: (a[j := position(S, V)], V[j], T[j]))


task = TableTask(
    points=3,
    cases={
        "the sets of the given cell": {"seed": 1},
        "another split, with the prices 0, 0.015, 0.03, 0.06 and 0.3": {
            "seed": 6,
            "alphas": [0, 0.015, 0.03, 0.06, 0.3],
        },
        "a third split, with the prices 0, 0.015, 0.03 and 0.06": {
            "seed": 28,
            "alphas": [0, 0.015, 0.03, 0.06],
        },
    },
    tolerance=0.005,  # one row is worth 0.011
    mistakes=[
        Mistake(
            "takes the lowest price in a tie",
            altered(price_by_price, "error <= fewest", "error < fewest"),
            "Several prices tie on the validation rows, and that is the lowest of them. Take the "
            "highest, which prunes most.",
        ),
        Mistake(
            "chooses on the training rows",
            altered(price_by_price, "validation[", "training["),
            "That judges the trees on their training rows, where pruning never lowers the error.",
        ),
        Mistake(
            "takes the worst tree",
            altered(price_by_price, "np.inf", "0", "error <= fewest", "error >= fewest"),
            "That tree has the most validation errors. `score` gives an accuracy, where higher is "
            "better.",
        ),
        Mistake(
            "reports the validation error",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], V[i])),
            "That reports the validation error, but those rows chose the tree. Which rows had no "
            "say in it?",
        ),
        Mistake(
            "tests the last tree",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], T[-1])),
            "The choice is right, but the last number belongs to the last tree that you grew. "
            "Test the chosen one.",
        ),
        Mistake(
            "reports the best test error",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], T.min())),
            "The last number is the lowest test error of any tree. Report the chosen tree's.",
        ),
        Mistake(
            "gives the position",
            from_rates(lambda a, i, S, V, T: (i, V[i], T[i])),
            "The first number is the price's position in the list. Return the price itself.",
        ),
        Mistake(
            "counts the errors",
            from_rates(lambda a, i, S, V, T: (a[i], 88 * V[i], 88 * T[i])),
            "The price is right, but the other two are numbers of errors. Return rates.",
        ),
        Mistake(
            "gives accuracies",
            from_rates(lambda a, i, S, V, T: (a[i], 1 - V[i], 1 - T[i])),
            "The price is right, but the other two are accuracies, which is what `score` gives.",
        ),
        Mistake(
            "does not turn the position back",
            choosing(lambda S, V: V[::-1].argmin()),
            "That finds the best position in the reversed list, and looks it up in the list as it "
            "was.",
        ),
        Mistake(
            "takes the last price",
            choosing(lambda S, V: -1),
            "That is always the last price, however its tree does. Is the lowest error so far kept "
            "up to date?",
        ),
        Mistake(
            "takes the first price",
            choosing(lambda S, V: 0),
            "That is always the first price. Compare all the trees, and on the validation rows.",
        ),
        Mistake(
            "stops at the first rise",
            choosing(lambda S, V: np.argmax(np.diff(V) > 0)),
            "That stops as soon as the validation error rises. A higher price may still do better.",
        ),
        Mistake(
            "compares with the tree before",
            choosing(lambda S, V: np.flatnonzero(np.diff([1, *V]) <= 0)[-1]),
            "That compares each tree with the one before it. Compare it with the best so far.",
        ),
        Mistake(
            "takes the lowest score",
            from_rates(lambda a, i, S, V, T: (a[j := V.argmax()], 1 - V[j], 1 - T[j])),
            "That takes `score` for an error rate. It is an accuracy, so you chose the worst "
            "tree, and returned its accuracies.",
        ),
        Mistake(
            "never passes the price on",
            from_rates(lambda a, i, S, V, T: (a[-1], V[0], T[0])),
            "Those are the errors of the unpruned tree, beside the highest price. Does each tree "
            "get its price as `ccp_alpha`?",
        ),
        Mistake(
            "returns the last price with the best errors",
            from_rates(lambda a, i, S, V, T: (a[-1], V[i], T[i])),
            "The errors are right, but the price is the last that you tried. Return the chosen "
            "one.",
        ),
        Mistake(
            "returns the last validation error",
            from_rates(lambda a, i, S, V, T: (a[i], V[-1], T[i])),
            "The second number belongs to the last tree that you grew. Return the chosen one's.",
        ),
        Mistake(
            "returns the last tree's errors",
            from_rates(lambda a, i, S, V, T: (a[i], V[-1], T[-1])),
            "The price is right, but both errors belong to the last tree that you grew.",
        ),
        Mistake(
            "tests the unpruned tree",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], T[0])),
            "The last number is the unpruned tree's. Test the tree with the chosen price.",
        ),
        Mistake(
            "reports the training error",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], S[i])),
            "That reports the training error, but those rows grew the tree. Which rows had no say "
            "in it?",
        ),
        Mistake(
            "reports the mean of two errors",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], (V[i] + T[i]) / 2)),
            "The last number mixes the validation rows in, but they chose the tree. Which rows "
            "had no say in it?",
        ),
        Mistake(
            "reports the trees' mean test error",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], T.mean())),
            "The last number is the mean over all the trees. Report the chosen tree's.",
        ),
        Mistake(
            "gives the training error second",
            from_rates(lambda a, i, S, V, T: (a[i], S[i], T[i])),
            "The second number is the training error. It should be the validation error.",
        ),
        Mistake(
            "gives the test error twice",
            from_rates(lambda a, i, S, V, T: (a[i], T[i], T[i])),
            "That is the test error twice. The second number is the validation error.",
        ),
        Mistake(
            "gives the validation accuracy",
            from_rates(lambda a, i, S, V, T: (a[i], 1 - V[i], T[i])),
            "The second number is an accuracy, which is what `score` gives. Return the error rate.",
        ),
        Mistake(
            "gives the test accuracy",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], 1 - T[i])),
            "The last number is an accuracy, which is what `score` gives. Return the error rate.",
        ),
        Mistake(
            "counts the validation errors",
            from_rates(lambda a, i, S, V, T: (a[i], 88 * V[i], T[i])),
            "The second number counts the errors. Return their rate.",
        ),
        Mistake(
            "counts the test errors",
            from_rates(lambda a, i, S, V, T: (a[i], V[i], 88 * T[i])),
            "The last number counts the errors. Return their rate.",
        ),
        Mistake(
            "divides by the training rows",
            from_rates(lambda a, i, S, V, T: (a[i], V[i] * 88 / 175, T[i] * 88 / 175)),
            "That divides the errors by the number of training rows. Each rate is a share of its "
            "own set.",
        ),
        Mistake(
            "divides by the length of a pair",
            from_rates(lambda a, i, S, V, T: (a[i], V[i] * 88 / 2, T[i] * 88 / 2)),
            "That divides the errors by 2, the length of a pair `(X, y)`. Divide by its number of "
            "rows.",
        ),
        Mistake(
            "gives percentages",
            from_rates(lambda a, i, S, V, T: (a[i], 100 * V[i], 100 * T[i])),
            "The price is right, but the other two are percentages. Return rates, from 0 to 1.",
        ),
        Mistake(
            "takes the last of the lowest scores",
            from_rates(lambda a, i, S, V, T: (a[j := -1 - V[::-1].argmax()], 1 - V[j], 1 - T[j])),
            "That takes `score` for an error rate. It is an accuracy, so you chose the worst "
            "tree, and returned its accuracies.",
        ),
        Mistake(
            "takes the first of the worst trees",
            choosing(lambda S, V: V.argmax()),
            "That tree has the most validation errors. Choose the one with the fewest.",
        ),
        Mistake(
            "takes the lowest price, and gives accuracies",
            from_rates(lambda a, i, S, V, T: (a[j := V.argmin()], 1 - V[j], 1 - T[j])),
            "Those are accuracies, which is what `score` gives. And of the prices that tie, take "
            "the highest.",
        ),
    ],
    caught=[
        (
            "chooses on the test rows",
            lambda training, validation, test, alphas: price_by_price(training, test, test, alphas),
        ),
        ("fits on validation rows", altered(by_grid_search, "fit(*training)", "fit(X, y)")),
        ("uses another tree", altered(price_by_price, ", random_state=0", "")),
        ("fits on test rows", altered(price_by_price, "best.predict", "best.fit(*test).predict")),
    ],
    also_right=[price_by_price, by_grid_search],
    afterwards="On the given sets, the chosen tree errs on 0.07 of the validation rows and on "
    "0.14 of the test rows. Most of that gap is the luck of 88 rows, but not all. Over many splits "
    "it averages 0.01 to 0.02, because the tree was chosen to suit the validation rows.",
    hints=[
        "With `X_train, y_train = training`, loop over the prices. Fit a tree for each, and note "
        "`1 - tree.score(X_val, y_val)`.",
        "Remember the best tree so far, and let a later one replace it in a tie. Only after the "
        "loop do you need the test rows.",
    ],
)

# %% [markdown]
# ## Task 6. Build your own tree, step 7: prune (3 points)
#
# Task 2 was handed each node's errors. Now prune a tree of your own, with real rows. The next cell
# holds your learner, without cuts and gaps to keep it short.
#
# A row is a dictionary with its class under `"y"`. A tree is a class, or a node such as
# `{"ask": "sky", "guess": "yes", "branches": {"sun": "yes", "rain": "no"}}`, in which each branch
# is a tree and the guess is the commonest class of the node's training rows.
#
# Write `my_prune(tree, rows)`, which returns the tree after reduced-error pruning on the validation
# rows `rows`. Work from the leaves up. A node becomes a leaf, **its guess**, unless it makes
# strictly fewer errors than that leaf on the rows that reach it. So it goes in a tie, and also if
# no row reaches it. A node that stays keeps its guess and all its branches.
#
# A row whose value has no branch stops at the node, and gets its guess. `errors_on` sees to that.

# %%
from collections import Counter
from math import log2

from lecture_lib import datasets


def rows_of(X, y):
    """A table as a list of rows. Each is a dictionary, with its class under "y"."""
    return X.assign(y=y).to_dict("records")


def class_tally(rows):
    """How many of the rows each class has."""
    return Counter(row["y"] for row in rows)


def best_key(scores):
    """The key with the highest score: the first in a tie, and None if there are no scores."""
    return max(scores, key=lambda key: round(scores[key], 10), default=None)


def commonest_class(rows):
    """In a tie, the first in the alphabet."""
    return best_key(dict(sorted(class_tally(rows).items())))


def divide_rows(rows, name):
    """A dictionary from each value of the attribute to the list of the rows that have it."""
    parts = {}
    for row in rows:
        parts.setdefault(row[name], []).append(row)
    return parts


def class_entropy(rows):
    """H(S), in bits."""
    return sum(n / len(rows) * log2(len(rows) / n) for n in class_tally(rows).values())


def gain_from(rows, name):
    """Gain(S, A), in bits."""
    parts = divide_rows(rows, name).values()
    return class_entropy(rows) - sum(len(part) / len(rows) * class_entropy(part) for part in parts)


def gains_of(rows):
    """The gain of each attribute that tells some of the rows apart."""
    names = [name for name in rows[0] if name != "y" and len(divide_rows(rows, name)) > 1]
    return {name: gain_from(rows, name) for name in names}


def grow_tree(rows, scores_of, depth=np.inf):
    """Steps 1 and 2. `scores_of(rows)` gives a score to each question that may be asked."""
    guess = commonest_class(rows)
    if depth == 0 or len(class_tally(rows)) == 1 or not (scores := scores_of(rows)):
        return guess
    parts = divide_rows(rows, best_key(scores))
    branches = {value: grow_tree(part, scores_of, depth - 1) for value, part in parts.items()}
    return {"ask": best_key(scores), "guess": guess, "branches": branches}


def predict_row(tree, row):
    """Step 3, for one row. Where its value has no branch, it gets the node's guess."""
    while isinstance(tree, dict):
        tree = tree["branches"].get(row[tree["ask"]], tree["guess"])
    return tree


def errors_on(tree, rows):
    """How many of the rows a tree, or a single leaf, gets wrong."""
    return sum(predict_row(tree, row) != row["y"] for row in rows)


# How 435 members of the US Congress voted, with "?" where they took no side, and their party.
congress = datasets.load("vote")
member_rows = rows_of(congress.X.fillna("?"), congress.y)


# Grow on 290 rows and prune on the other 145, in a new cell:
# my_prune(grow_tree(member_rows[:290], gains_of), member_rows[290:])


# %%
# Task: my_prune
def my_prune(tree, rows):
    ### BEGIN SOLUTION
    if not isinstance(tree, dict):
        return tree
    parts, leaf = divide_rows(rows, tree["ask"]), tree["guess"]
    branches = {v: my_prune(below, parts.get(v, [])) for v, below in tree["branches"].items()}
    kept = tree | {"branches": branches}
    return kept if errors_on(kept, rows) < errors_on(leaf, rows) else leaf
    ### END SOLUTION


# %%
check("my_prune")


### BEGIN HIDDEN TESTS
def ladder_of(rungs, top):
    for rung in reversed(rungs):
        top = {"ask": rung, "guess": "low", "branches": {"0": "low", "1": top}}
    return top


climbs = [dict(zip("abcd", steps, strict=True)) for steps in ("1111", "1110", "0111")]
summit = [row | {"y": y} for row, y in zip(climbs, ["high", "low", "low"], strict=True)]
assert my_prune(ladder_of("abcd", "high"), summit) == ladder_of("abcd", "high")
assert my_prune(ladder_of("abc", "high"), summit) == "low"
assert my_prune(ladder_of("abcd", "high"), []) == "low"
### END HIDDEN TESTS

# %%
# Definition: my_prune
from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered


def toy_rows(names, *lines):
    return [dict(zip(names.split(), line.split(), strict=True)) for line in lines]


def drawn_rows(rng, m):
    columns = {"sky": ["sun", "rain", "fog"], "air": ["dry", "wet"], "y": ["no", "yes", "maybe"]}
    columns["y"] = columns["y"][: rng.choice([2, 2, 3])]
    return [{name: str(rng.choice(values)) for name, values in columns.items()} for _ in range(m)]


def nodes_with_rows(tree, rows):
    if isinstance(tree, dict):
        yield tree, rows
        for value, below in tree["branches"].items():
            yield from nodes_with_rows(below, [row for row in rows if row[tree["ask"]] == value])


def pruned_with(*edits):
    return altered(my_prune, *edits)


def pruned_in_place(tree, rows):
    for node, reaching in reversed(list(nodes_with_rows(tree, rows))):
        for value, below in node["branches"].items():
            if isinstance(below, dict) and below.pop("goes"):
                node["branches"][value] = below["guess"]
        right = [row for row in reaching if predict_row(node, row) == row["y"]]
        node["goes"] = class_tally(reaching)[node["guess"]] >= len(right)
    return tree["guess"] if isinstance(tree, dict) and tree.pop("goes") else tree


def without_guesses(tree):
    if isinstance(tree, str):
        return tree
    branches = {value: without_guesses(below) for value, below in tree["branches"].items()}
    return {"ask": tree["ask"], "branches": branches}


def drawn_pruning(rng):
    training = drawn_rows(rng, 7)
    # Some of the training rows come again, or hardly a question would stay.
    again = [training[i] for i in rng.choice(7, 3, replace=False)]
    return {"tree": grow_tree(training, gains_of), "rows": again + drawn_rows(rng, 3)}


def errors_tie(tree, rows):
    return any(
        reaching and errors_on(node, reaching) == errors_on(node["guess"], reaching)
        for node, reaching in nodes_with_rows(tree, rows)
    )


def some_node(holds):
    return lambda tree, rows: any(
        holds(set(node["branches"]), {row[node["ask"]] for row in reaching})
        for node, reaching in nodes_with_rows(tree, rows)
    )


def pruned_below(tree, rows):
    if isinstance(tree, str):
        return tree
    parts = divide_rows(rows, tree["ask"])
    return tree | {
        "branches": {v: my_prune(b, parts.get(v, [])) for v, b in tree["branches"].items()}
    }


sky_stump = {"ask": "sky", "guess": "yes", "branches": {"sun": "yes", "rain": "no"}}
air_stump = {"ask": "air", "guess": "no", "branches": {"dry": "yes", "wet": "no"}}
two_levels = {"ask": "sky", "guess": "yes", "branches": {"sun": "yes", "rain": air_stump}}
other_way = {"ask": "sky", "guess": "no", "branches": {"sun": "yes", "rain": air_stump}}
task = FunctionTask(
    points=3,
    cases=[
        {"tree": sky_stump, "rows": toy_rows("sky y", "sun yes", "rain no")},
        {"tree": sky_stump, "rows": toy_rows("sky y", "sun yes", "rain yes")},
        {"tree": sky_stump, "rows": toy_rows("sky y", "sun no", "rain no", "rain yes")},
        {"tree": "yes", "rows": toy_rows("sky y", "sun no")},
        {"tree": sky_stump, "rows": toy_rows("sky y", "rain no")},
        {"tree": sky_stump, "rows": toy_rows("sky y", "sun yes", "rain no", "fog yes")},
        {"tree": two_levels, "rows": toy_rows("sky air y", "sun dry yes")},
        {"tree": two_levels, "rows": toy_rows("sky air y", "sun dry yes", "rain dry no")},
        {"tree": two_levels, "rows": toy_rows("sky air y", "rain dry yes", "rain wet no")},
        {"tree": two_levels, "rows": toy_rows("sky air y", "rain dry yes")},
        {"tree": other_way, "rows": toy_rows("sky air y", "sun dry yes")},
        {"tree": other_way, "rows": toy_rows("sky air y", "sun dry yes", "rain dry no")},
    ],
    random_case=drawn_pruning,
    mistakes=[
        Mistake(
            "prunes nothing",
            lambda tree, rows: tree,
            "That is the tree as it came. Do you use what the calls on the branches return, "
            "and return the leaf where it wins?",
        ),
        Mistake(
            "prunes everything",
            pruned_with("errors_on(kept, rows) <", "len(rows) <"),
            "That always ends in a single leaf. A node stays if it makes fewer errors than its "
            "guess.",
        ),
        Mistake(
            "keeps a tie",
            pruned_with(") < ", ") <= "),
            "That keeps a question which only ties with the leaf. It has to earn its place.",
        ),
        Mistake(
            "keeps a tie if rows reach it",
            pruned_with("kept if ", "kept if rows and ", ") < ", ") <= "),
            "That keeps a question which makes as many errors as the leaf. In a tie, the leaf "
            "wins.",
        ),
        Mistake(
            "keeps what no row reaches",
            pruned_with("dict):", "dict) or not rows:"),
            "That keeps a question which no validation row reaches. It ties at 0 errors, so it "
            "goes.",
        ),
        Mistake(
            "compares the wrong way",
            pruned_with(") < ", ") > "),
            "That keeps a question where it makes more errors than the leaf.",
        ),
        Mistake(
            "compares the wrong way, and keeps a tie",
            pruned_with(") < ", ") >= "),
            "That cuts a question just where it makes fewer errors than the leaf. `errors_on` "
            "counts the wrong rows.",
        ),
        Mistake(
            "judges the unpruned subtree",
            pruned_with("errors_on(kept", "errors_on(tree"),
            "That judges a node with its branches as they grew. Prune the branches first, and "
            "judge what is left.",
        ),
        Mistake(
            "looks only at the root",
            pruned_with("my_prune(below, parts.get(v, []))", "below"),
            "Only the root is ever pruned there. Prune each branch too, and put the result in "
            "the node.",
        ),
        Mistake(
            "returns the old node",
            pruned_with("return kept", "return tree"),
            "That judges the pruned branches, but returns the node with its old ones.",
        ),
        Mistake(
            "never prunes above a question",
            pruned_with("kept if ", "kept if dict in map(type, branches.values()) or "),
            "That spares every node with a question left below it. Such a node must beat its "
            "own guess too.",
        ),
        Mistake(
            "prunes only the lowest questions",
            pruned_with("kept if ", 'kept if dict in map(type, tree["branches"].values()) or '),
            "That prunes only nodes that had nothing but leaves under them at the start. Every "
            "node must beat its own guess.",
        ),
        Mistake(
            "passes on all the rows",
            pruned_with("parts.get(v, [])", "rows"),
            "That judges each branch on all the rows. Give it only those that go down it.",
        ),
        Mistake(
            "fails on a branch with no rows",
            pruned_with("parts.get(v, [])", "parts[v]"),
            "A branch that no validation row takes has no key in what `divide_rows` returns. "
            "Does your function allow for that?",
        ),
        Mistake(
            "drops branches with no rows",
            pruned_with(".items()}", ".items() if v in parts}"),
            "A branch that no validation row takes has vanished. A node that stays keeps all "
            "its branches.",
        ),
        Mistake(
            "follows the rows' values",
            pruned_with(
                'v, below in tree["branches"].items()',
                'v in parts for below in [tree["branches"][v]]',
            ),
            "Do you loop over the rows' values? One of them may have no branch, and a branch "
            "may have no rows. Loop over the node's branches.",
        ),
        Mistake(
            "takes the validation rows' class",
            pruned_with('tree["guess"]', 'commonest_class(rows) or tree["guess"]'),
            "That leaf has the commonest class of the validation rows. They only judge: the "
            "leaf is the node's guess.",
        ),
        Mistake(
            "takes the validation rows' class, or None",
            pruned_with('tree["guess"]', "commonest_class(rows)"),
            "That leaf comes from the validation rows. They only judge: the leaf is the node's "
            "guess.",
        ),
        Mistake(
            "loses the guess",
            lambda tree, rows: without_guesses(my_prune(tree, rows)),
            'A node that stays needs its "guess" too.',
        ),
        Mistake(
            "never prunes the root",
            pruned_below,
            "The branches are pruned, but the root never is. It must beat its own guess too.",
        ),
        Mistake(
            "passes on the other rows",
            pruned_with("parts.get(v, [])", "[row for row in rows if row[tree['ask']] != v]"),
            "That gives each branch the rows that do not go down it.",
        ),
        Mistake(
            "passes on no rows",
            pruned_with("parts.get(v, [])", "[]"),
            "Every question below the root is lost, as if no row reached it. Does each branch get "
            "the rows that have its value?",
        ),
        Mistake(
            "prunes only the first branch",
            pruned_with(
                "parts.get(v, [])) for",
                "parts.get(v, [])) if v == [*tree['branches']][0] else below for",
            ),
            "Only a node's first branch is pruned. Does your loop return too early?",
        ),
        Mistake(
            "prunes only the last branch",
            pruned_with(
                "parts.get(v, [])) for",
                "parts.get(v, [])) if v == [*tree['branches']][-1] else below for",
            ),
            "Only a node's last branch is pruned. Is the call inside your loop?",
        ),
        Mistake(
            "judges by the validation rows' class",
            pruned_with("errors_on(leaf, rows)", "errors_on(commonest_class(rows), rows)"),
            "That counts the errors of a leaf with the validation rows' commonest class. Count "
            "those of the node's guess.",
        ),
        Mistake(
            "counts the leaf's right answers",
            pruned_with("errors_on(leaf, rows)", "class_tally(rows)[leaf]"),
            "That compares with the rows that the guess gets right. Count those that it gets "
            "wrong.",
        ),
        Mistake(
            "needs a perfect subtree",
            pruned_with("errors_on(kept, rows) <", "errors_on(kept, rows) == 0 <"),
            "That keeps a question only if it makes no errors. Fewer than the leaf are enough.",
        ),
        Mistake(
            "needs two errors saved",
            pruned_with("errors_on(kept, rows) <", "errors_on(kept, rows) + 1 <"),
            "That prunes a question that saves just one error. One is enough.",
        ),
        Mistake(
            "prunes only ties",
            pruned_with(") < ", ") != "),
            "That prunes only in a tie. A question that adds errors goes too.",
        ),
        Mistake(
            "takes the branches' commonest class",
            pruned_with(
                "else leaf",
                "else best_key(Counter(b for b in branches.values() if type(b) is str)) or leaf",
            ),
            "That leaf takes its class from the branches. It is the node's guess.",
        ),
        Mistake(
            "leaves a node with no branches",
            pruned_with("else leaf", "else tree | {'branches': {}}"),
            "That leaves a node with no branches. A leaf is just a class: the node's guess.",
        ),
        Mistake(
            "leaves the guess in a dictionary",
            pruned_with(
                "else leaf", "else {'guess': leaf}", "dict):", "dict) or 'ask' not in tree:"
            ),
            "That leaf is a dictionary. It should be just a class: the node's guess.",
        ),
        Mistake(
            "changes the guess",
            pruned_with("return kept", "return kept | {'guess': commonest_class(rows)}"),
            "A node that stays has a new guess, from the validation rows. It keeps its own.",
        ),
        Mistake(
            "returns the errors",
            lambda tree, rows: errors_on(my_prune(tree, rows), rows),
            "That is the pruned tree's number of errors. Return the tree itself.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a lone leaf",
            lambda tree, rows: isinstance(tree, str),
            "the whole tree is a leaf",
            "There is nothing to prune, so return it as it is.",
        ),
        Pitfall(
            "mishandles ties",
            errors_tie,
            "a node makes as many errors as its guess",
            "In a tie, the leaf wins.",
        ),
        Pitfall(
            "mishandles a branch with no rows",
            some_node(lambda branches, values: branches - values),
            "no validation row takes some branch",
            "Prune that branch too, with an empty list of rows, and keep it if its node stays.",
        ),
        Pitfall(
            "mishandles unseen values",
            some_node(lambda branches, values: values - branches),
            "a row's value has no branch",
            "That row gets the guess whether the node stays or not, and adds no branch.",
        ),
    ],
    also_right=[pruned_in_place],
    afterwards="On the members of Congress, your pruned tree is the one that `DecisionTree` "
    'leaves with `pruning="reduced_error"` and the same rows.',
    hints=[
        "A leaf comes back as it is. For a node, first call `my_prune` on each branch, with "
        "the rows that go down it. There may be none.",
        "Put the pruned branches into a node, and compare `errors_on` for that node and for "
        "its guess.",
    ],
)
