#include "cli/build.hpp"

#include "cli/commands.hpp"
#include "cli/operands.hpp"

namespace crease::cli {
namespace {

Exit build_invariant(Invocation& call) {
  std::vector<Vector> triples;
  for (const std::string_view triple : split(call.text("--triples"), ';'))
    triples.push_back(parse_numbers("--triples", triple));

  const Vector weights = call.has("--weights") ? call.numbers("--weights") : Vector(triples.size(), 1);
  deliver(call, invariant_network(triples, weights, call.count("--inputs")));
  return Exit::done;
}

Exit build_folding(Invocation& call) {
  deliver(call, folding_network(call.count("--inputs"), call.counts("--widths")));
  return Exit::done;
}

}  // namespace

Parameters output_options() {
  return {{"-o", "NET", "Write the network to this .json or .onnx file"},
          {"--float64", "", "Write ONNX weights as float64, not float32"}};
}

Network deliver(Invocation& call, const Network& network) {
  report_shape(call, network);
  if (call.has("-o")) return save_network(call, call.text("-o"), network);
  call.refuse_options({"--float64"}, "a run without -o");
  return network;
}

std::vector<Command> build_commands() {
  const Parameter inputs{"--inputs", "N", "The number of inputs"};
  std::vector<Command> commands{
      {"build", "Build a network from one of the papers", {}, nullptr},
      generator_command(),
      spline_command(),
      classifier_command(),
      {"build invariant",
       "The permutation-invariant model: sum of w_i relu(a_i x_j + b_i (x_1 + ... + x_n) + c_i)",
       Parameters{inputs,
                  {"--triples", "A,B,C;...", "One triple for each i"},
                  {"--weights", "W1,W2,...", "The output weights (default: all 1)"}} +
           output_options(),
       build_invariant},
      {"build folding", "A deep network with many unlike regions on [0,1]^N",
       Parameters{inputs, {"--widths", "W1,W2,...", "The hidden layers, each at least N wide"}} +
           output_options(),
       build_folding}};
  for (const Command& command : shape_commands()) commands.push_back(command);
  return commands;
}

}  // namespace crease::cli
