"""Counting regions, against the same count in bare doubles."""
import re

from measure import (DATA, YARDSTICKS, against, crease, on_one_and_two_threads, print_header, print_row,
                     require_equal, run_once)

NETWORKS = DATA / "networks"
CASES = [
    ("acasxu_1_1.onnx", str(NETWORKS / "acasxu_prop_3.vnnlib"), 4),
    ("hcas_pra0_tau00.nnet", "-0.5:0.5", 4),
    ("sdf_fox.onnx", "-1:1", 4),
    ("rand_6-12-12-1.onnx", "-1:1", 4),
    ("rand_2-256-256-256-1.onnx", "-1:1", 2),
]


def yardstick(name: str, box: str) -> tuple[str, float]:
    output = run_once(["/usr/bin/python3", YARDSTICKS / "regions.py", "double", NETWORKS / name, box]).output
    count, seconds = re.findall(r"R=(\d+) cpu=([\d.]+)", output)[0]
    return count, float(seconds)


def main() -> None:
    print_header("Network", "Regions", "Doubles, s", "Crease, s", "Ratio", "Gain of 2 threads", "Of 2 copies",
                 "MB")
    for name, box, target in CASES:
        count, floor = min(yardstick(name, box) for _ in range(3))
        one, two, ceiling = on_one_and_two_threads("regions", NETWORKS / name, "--box", box)
        require_equal(one.report()["activation_regions"], count)
        print_row(name, count, floor, one.cpu, against(one.cpu / floor, target),
                  against(one.wall / two.wall, 1.7, at_least=True), f"{ceiling:.2f}", round(two.megabytes))

    print_header("Proved equal to deg_base on all of R^3", "Seconds")
    for name in ("deg_dup_3-32-16-1.onnx", "deg_scaled30_3-16-16-1.onnx"):
        run = crease("equal", NETWORKS / "deg_base_3-16-16-1.onnx", NETWORKS / name)
        require_equal(run.report()["verdict"], "proved")
        print_row(name, against(run.cpu, 1))
