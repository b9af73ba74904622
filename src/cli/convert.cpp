#include "cli/commands.hpp"
#include "cli/operands.hpp"

namespace crease::cli {
namespace {

Exit run_convert(Invocation& call) {
  const Network network = load_problem(call, {"IN"}).networks[0];
  const Network stored = save_network(call, call.text("OUT"), network);
  report_shape(call, stored);
  call.report("rounded", stored != network);
  return Exit::done;
}

}  // namespace

Command convert_command() {
  return {"convert", "Write a network as JSON (exact) or ONNX (rounded)",
          Parameters{network_operand("IN"),
                     {"OUT", "", "A .json or .onnx file"},
                     {"--float64", "", "Write ONNX weights as float64, not float32"}} +
              reading_options(),
          run_convert};
}

}  // namespace crease::cli
