"""The chambers command, its file formats, and the reference table."""
import json
import sys
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from tool import DATA, ROOT, for_each_row, reference_rows, refusal, report, skip_if_sanitized

sys.path.append(str(ROOT / "benchmarks"))
from reference_arrangements import arguments_for, coefficients, orbit_cases  # noqa: E402

REFERENCE = [row for row in reference_rows("arrangements/expected.tsv") if int(row[4]) < 10 ** 8]


@for_each_row(REFERENCE)
def test_reference_row(row, tmp_path):
    family, size, _, hyperplanes, chambers, bounded, relatively_bounded, polynomial, orbits, _ = row
    skip_if_sanitized(int(chambers) > 10 ** 5)
    source = arguments_for(family, size, DATA, tmp_path)
    found = report("chambers", *source)
    assert (found["hyperplanes"], found["chambers"]) == (int(hyperplanes), chambers)
    assert (found["bounded"], found["relatively_bounded"]) == (bounded, relatively_bounded)
    assert polynomial == "not obtained" or found["characteristic_polynomial"] == coefficients(polynomial)
    for options, count in orbit_cases(family, int(size), orbits, tmp_path) if size.isdigit() else []:
        assert report("chambers", *source, *options)["orbits"] == count


@pytest.mark.parametrize("name, text, chambers, bounded", [
    ("plain.txt", "0 1 0\n0 0 1\n-1 1 1\n", "7", "1"),
    ("table.csv", "b,a1,a2\n0,1,0\n0,0,1/3\n-0.1,0.1,0.1\n", "7", "1"),
    ("cdd.ine", "* a triangle\nH-representation\nbegin\n3 3 rational\n0 1 0\n0 0\n1\n-1 1 1\nend\nincidence\n",
     "7", "1"),
    ("topcom.dat", "[[1,0],\n [0,1], [1,1]]\n[[1,0,2]]\n", "6", "0"),
    ("empty.txt", "", "1", None),
    ("huge.txt", f"0 1 0\n0 0 1\n1 {10 ** 200} {10 ** 200 + 1}\n2 {10 ** 200 + 1} {10 ** 200 + 2}\n", "11", "3"),
])
def test_file_formats(name, text, chambers, bounded, tmp_path):
    (tmp_path / name).write_text(text)
    found = report("chambers", tmp_path / name)
    assert found["chambers"] == chambers and bounded in (None, found["bounded"])


@pytest.mark.parametrize("text, cause", [
    ("1 1\n\n0 0\n", "line 3: the row says 0 = 0"),
    ("1 1 1\n1 1\n", "line 2 has 2 values"),
    ("1 nan\n", "line 1: 'nan'"),
    ("begin\n2 2 integer\n1 1\nend\n", "announces 2 rows"),
    ("V-representation\nbegin\n1 2 integer\n1 1\nend\n", "vertices"),
    ("[[1,0],[0,1]", "never closed"),
    ("some words\n", "no row of numbers"),
])
def test_bad_file_is_refused(text, cause):
    assert cause in refusal("chambers", "-", input=text)


def test_impossible_row_is_dropped_with_a_warning():
    found = report("chambers", "-", input="1 0\n0 1\n")
    assert found["chambers"] == "2" and "line 1" in found["warnings"][0]


@pytest.mark.parametrize("family, cause", [
    ("cube:3", "the families are"), ("braid", "size is missing"), ("E:9", "only E:6"),
    ("resonance:40", "too many"), ("graphic:1-1", "loop"), ("invariant:3", "M,N"),
])
def test_bad_family_is_refused(family, cause):
    assert cause in refusal("chambers", "--family", family)


def test_false_generator_is_named(tmp_path):
    (tmp_path / "group.txt").write_text("2 1 3\n-1 2 3\n")
    assert "generator 2" in refusal("chambers", "--family", "resonance:3", "--group", tmp_path / "group.txt")


def test_first_layer_is_an_arrangement():
    assert report("chambers", "relu(relu(x1) + relu(x2) + relu(1-x1-x2) - 2)")["chambers"] == "7"


def test_orbits_are_listed_and_drawn(tmp_path):
    source = ["chambers", "--family", "invariant:3,2", "--orbits", "--group", "coordinates"]
    assert report(*source, "--coxeter")["orbits"] == "13"
    report(*source, "--list", tmp_path / "o.jsonl", "--svg", tmp_path / "o.svg")
    listed = [json.loads(line) for line in (tmp_path / "o.jsonl").read_text().splitlines()]
    assert len(listed) == 13
    for chamber in listed:
        x = [Fraction(entry) for entry in chamber["point"]]
        values = [x[j] + i * sum(x) + i ** 3 for i in (1, 2, 3) for j in (0, 1)]
        assert 0 not in values and chamber["signs"] == "".join("+" if v > 0 else "-" for v in values)
    fills = [polygon.get("fill") for polygon in ElementTree.parse(tmp_path / "o.svg").findall(".//{*}polygon")]
    assert (len(fills), len(set(fills))) == (22, 13)


def test_built_networks_have_their_classes(tmp_path):
    net = tmp_path / "n.json"
    report("build", "invariant", "--inputs", 2, "--triples", "1,1,1;1,2,8", "--weights", "1,2", "-o", net)
    found = report("regions", net, "--box", "-100:100", "--classes")
    assert (found["linear_regions"], found["classes"]) == ("11", "7")
    report("build", "folding", "--inputs", 2, "--widths", "4,3", "-o", net)
    assert report("regions", net, "--box", "0:1", "--classes")["classes"] == "28"
