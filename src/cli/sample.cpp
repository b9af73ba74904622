#include "cli/commands.hpp"

namespace crease::cli {
namespace {

std::size_t count_for(Invocation& call, const std::optional<ClosedManifold>& manifold) {
  if (call.has("--count") == call.has("--radius")) refuse_usage("give either --count or --radius");
  if (call.has("--count")) {
    call.refuse_options({"--failure"}, "a given --count");
    return call.count("--count");
  }
  if (!manifold) refuse_usage("the sample bound is false for a shape with a boundary; give --count");
  const Rational failure = call.has("--failure") ? call.number("--failure") : Rational(1, 20);
  const Integer count = floor(sample_bound(*manifold, call.number("--radius"), failure).upper()) + 1;
  if (!count.to_int64()) refuse_usage("the sample bound asks for {} points", count.to_string());
  return static_cast<std::size_t>(*count.to_int64());
}

Exit run_sample(Invocation& call) {
  const std::string& shape = call.text("SHAPE");
  if (shape != "sphere" && shape != "torus" && shape != "handlebody")
    refuse_usage("the shape is sphere, torus or handlebody");
  const auto option = [&](const char* name, bool applies) {
    if (call.has(name) && !applies) refuse_usage("{} does not apply to a {}", name, shape);
    return call.has(name);
  };
  const std::size_t dimension = option("--dimension", shape != "torus") ? call.count("--dimension") : 3;
  const std::size_t genus = option("--genus", shape == "handlebody") ? call.count("--genus") : 1;
  const Rational major = option("--major", shape == "torus") ? call.number("--major") : 2;
  const Rational minor = option("--minor", shape == "torus") ? call.number("--minor") : 1;
  const std::size_t seed = call.has("--seed") ? call.count("--seed") : 0;
  const std::size_t count = count_for(
      call, shape == "handlebody" ? std::nullopt
                                  : std::optional(shape == "torus" ? ClosedManifold::torus(major, minor)
                                                                   : ClosedManifold::unit_sphere(dimension)));
  call.report("points", count, std::to_string(count));
  if (!call.has("-o")) return Exit::done;
  write_points(call.text("-o"), shape == "sphere"  ? sample_sphere(dimension, count, seed)
                                : shape == "torus" ? sample_torus(major, minor, count, seed)
                                                   : sample_handlebody(genus, dimension, count, seed));
  call.say("wrote {}", call.text("-o"));
  return Exit::done;
}

}  // namespace

Command sample_command() {
  return {"sample",
          "Draw rational points exactly on a sphere or torus, or in a handlebody",
          {{"SHAPE", "", "sphere, torus or handlebody"},
           {"--count", "N", "The number of points"},
           {"--radius", "R", "Instead: as many as Niyogi, Smale and Weinberger ask for balls of this radius"},
           {"--failure", "P", "The probability that they miss the homology (default: 1/20)"},
           {"--dimension", "D", "Of the space around a sphere or handlebody (default: 3)"},
           {"--genus", "G", "Of a handlebody (default: 1)"},
           {"--major", "R", "Of a torus (default: 2)"},
           {"--minor", "R", "Of a torus (default: 1)"},
           {"--seed", "S", "Default: 0"},
           {"-o", "FILE", "Write the points as CSV"}},
          run_sample};
}

}  // namespace crease::cli
