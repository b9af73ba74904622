"""What holds for every command: no option is ignored, no file is lost, and the time limit is kept."""
import signal
import subprocess

import pytest

from tool import RECHECK, TOOL, refusal, report, run


@pytest.mark.parametrize("arguments, option", [
    ("chambers --family braid:3", "--slice=0,0,0;1,0,0"),
    ("chambers --family braid:3", "--raw"),
    ("info x1", "--drop-final-activation"),
    ("convert x1 n.json", "--float64"),
    ("build ball", "--float64"),
    ("sample sphere --count 3", "--failure=1/2"),
    ("search --over numbers:1,1 --conjecture x1>0", "--box=0:1"),
    ("check --list", "--certificates=folder"),
])
def test_an_option_that_would_do_nothing_is_refused(arguments, option, tmp_path):
    assert option.split("=")[0] + " does not apply" in refusal(*arguments.split(), option, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("arguments, cause", [
    ("chambers a.txt --list ./a.txt", "same file"),
    ("chambers a.txt --list f --svg f", "same file"),
    ("chambers a.txt --list -", "needs a file name"),
    ("sample sphere --count 3 -o s.npy", "call it .csv"),
])
def test_an_output_that_would_lose_something_is_refused(arguments, cause, tmp_path):
    (tmp_path / "a.txt").write_text("1 1 0\n")
    assert cause in refusal(*arguments.split(), cwd=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["1 1 0\n"]


def test_a_step_that_does_not_look_at_the_clock_is_ended_and_leaves_no_file(tmp_path):
    arguments = ["chambers", "--family", "resonance:16", "--list", tmp_path / "list", "--time-limit", "0.1"]
    assert report(*arguments, status=3, timeout=120) == {"verdict": "undecided"}
    assert list(tmp_path.iterdir()) == []


def test_a_killed_run_leaves_no_file(tmp_path):
    with subprocess.Popen([TOOL, "chambers", "--family", "resonance:7", "--list", tmp_path / "list"]) as child:
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(1)
        child.kill()
    assert child.returncode == -signal.SIGKILL and list(tmp_path.iterdir()) == []


def test_a_count_without_symmetry_claims_nothing_about_the_group():
    assert not report("chambers", "--family", "resonance:4", "--no-symmetry")["group_is_complete"]


def test_both_commands_give_a_cycle_alike():
    square = "0,0\n2,0\n0,2\n2,2\n"
    bars = report("persistence", "-", "--cycles", input=square)["bars"]
    loop = report("betti", "-", "--radius", 1, "--cycles", input=square)["cycles"][1]
    assert [bar["cycle"] for bar in bars if bar["dimension"] == 1] == [loop]


def test_a_scope_is_never_rounded():
    assert report("range", "x1", "--box", "0:123456789/1000000007")["scope"] == "[0, 123456789/1000000007]"


def test_both_programs_have_one_version():
    own = subprocess.run([RECHECK, "--version"], capture_output=True, text=True).stdout
    assert own.split() == ["crease-recheck", run("--version").stdout.split()[1]]


def test_standard_output_is_written_through_and_not_replaced(tmp_path):
    (tmp_path / "log").write_text("before\n")
    with open(tmp_path / "log", "a") as log:
        subprocess.run([TOOL, "chambers", "--family", "braid:2", "--list", "/dev/stdout"], stdout=log, check=True)
    text = (tmp_path / "log").read_text()
    assert text.startswith("before\n{") and "chambers: 2" in text


def test_a_number_is_not_taken_for_a_file_of_that_name(tmp_path):
    (tmp_path / "1").touch()
    assert report("chambers", "--family", "braid:2", "--list", 1, "--threads", 1, cwd=tmp_path)["chambers"] == "2"


def test_edges_must_alternate_with_commas():
    assert "edges are written" in refusal("chambers", "--family", "graphic:1,2-3-4")
