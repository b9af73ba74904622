#include "cli/commands.hpp"
#include "cli/operands.hpp"

namespace crease::cli {
namespace {

Exit run_verify(Invocation& call) {
  const Property property = read_property(call.text("PROPERTY"));
  const auto [networks, box, scope] = load_problem(call, {"NET"}, property.inputs);
  const Network& network = networks[0];
  const auto [verdict, witness, survives_float32] =
      call.has("--certificate")
          ? certify_property(call.text("--certificate"), network, property, call.budget())
          : verify(network, property, call.budget());
  Invocation::require_finished(verdict != Verdict::undecided);
  call.report("scope", scope);
  call.report("verdict", to_string(verdict));
  if (!witness) {
    call.say("proved: no real input is in the unsafe set");
    return Exit::done;
  }
  call.report("witness", *witness);
  call.report("outputs", network(*witness));
  call.report("case", *unsafe_case(network, property, *witness));
  call.report("survives_float32", survives_float32);
  call.say("refuted: the input {} is in the unsafe set\noutputs there: {}", in_full(*witness),
           shown(network(*witness)));
  call.say("rounded to float32, that input is {}",
           survives_float32 ? "still in the set" : "no longer in the set");
  return Exit::refuted;
}

}  // namespace

Command verify_command() {
  return {"verify", "Prove that no input is in the unsafe set of a property, or find one that is",
          Parameters{network_operand("NET"), {"PROPERTY", "", "A VNN-LIB file"}, certificate_option()} +
              reading_options(),
          run_verify};
}

}  // namespace crease::cli
