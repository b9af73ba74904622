#include <unistd.h>

#include <algorithm>
#include <barrier>
#include <filesystem>
#include <future>

#include "support/checks.hpp"

namespace crease {
namespace {

/// Ranks as threads of this process.
class LocalCluster final : public Cluster {
 public:
  struct Shared {
    explicit Shared(std::size_t ranks) : meeting(static_cast<std::ptrdiff_t>(ranks)), sent(ranks) {}
    std::barrier<> meeting;
    std::vector<std::vector<Message>> sent;
  };
  LocalCluster(Shared& shared, std::size_t rank) : shared_(&shared), rank_(rank) {}

  [[nodiscard]] std::size_t rank() const override { return rank_; }
  [[nodiscard]] std::size_t size() const override { return shared_->sent.size(); }
  std::vector<Message> exchange(std::vector<Message> messages) override {
    shared_->sent[rank_] = std::move(messages);
    shared_->meeting.arrive_and_wait();
    std::vector<Message> received;
    for (const std::vector<Message>& from : shared_->sent) received.push_back(from[rank_]);
    shared_->meeting.arrive_and_wait();
    return received;
  }

 private:
  Shared* shared_;
  std::size_t rank_;
};

using Count = std::function<std::optional<Integer>(const Budget&, const LongRun&)>;

/// The answer of rank 0, which every rank must share.
std::optional<Integer> on_ranks(std::size_t ranks, const Count& count, Budget budget,
                                const std::string& checkpoint = {}) {
  budget.threads = 1;
  LocalCluster::Shared shared(ranks);
  std::vector<std::future<std::optional<Integer>>> answers;
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    answers.push_back(std::async(std::launch::async, [&, rank] {
      LocalCluster cluster(shared, rank);
      return count(budget, {.checkpoint = checkpoint, .cluster = &cluster});
    }));
  }
  std::optional<Integer> first = answers[0].get();
  for (std::size_t rank = 1; rank < ranks; ++rank) EXPECT_EQ(answers[rank].get(), first);
  return first;
}

Count chambers_of(const char* name, const Symmetry& symmetry) {
  return [=](const Budget& budget, const LongRun& long_run) {
    const std::optional<ChamberCount> count =
        count_chambers(Arrangement::named(name), symmetry, budget, long_run);
    return count ? std::optional(count->chambers) : std::nullopt;
  };
}

Count regions_of(const Network& network) {
  return [=](const Budget& budget, const LongRun& long_run) {
    return count_activation_regions(network, Box(0, 1), budget, long_run);
  };
}

TEST(LongRun, StoppedAgainAndAgainOnChangingRanksGivesTheKnownCount) {
  const std::string path = testing::TempDir() + "crease-long-run-" + std::to_string(getpid());
  const std::vector<std::pair<Count, Integer>> cases{
      {chambers_of("resonance:7", {}), 347'326'352},
      {chambers_of("resonance:6", Symmetry::none()), 1'066'044},
      {chambers_of("graphic:1-2,2-3,1-3,4-5,5-6,4-6", {}), 36},
      {regions_of(sawtooth(15)), 1 << 15},
      {regions_of(Network(9, sawtooth(10).layers())), 1 << 10}};
  for (const auto& [count, expected] : cases) {
    EXPECT_EQ(on_ranks(3, count, {}), expected);
    std::optional<Integer> found;
    // The limit grows, so that the run ends on a machine of any speed.
    for (std::size_t round = 1; !found; ++round)
      found =
          on_ranks(1 + round % 3, count, Budget::seconds(0.0005 * static_cast<double>(round * round)), path);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(on_ranks(1, count, {}, path), expected);
    EXPECT_REFUSED(regions_of(sawtooth(2))({}, {path}), "other input");
    std::filesystem::remove(path);
  }
}

TEST(Search, ShrinksToTheSmallestCounterexample) {
  const Conjecture at_most_six = [](const Instance& instance) {
    return count_chambers(instance.arrangement()).value().chambers <= 6;
  };
  const SearchResult result = find_counterexample(Family::parse("arrangement:8,2"), at_most_six);
  ASSERT_EQ(result.verdict, Verdict::refuted);
  EXPECT_EQ(result.witness->family.to_string(), "arrangement:3,2");
  EXPECT_EQ(count_chambers(result.witness->arrangement())->chambers, 7);
  for (const Vector& row : result.witness->rows)
    EXPECT_TRUE(std::ranges::all_of(row, [](const Rational& x) { return abs(x) <= 2; }));
}

TEST(Search, FindingNothingIsUndecidedAndSaysWhatWasCovered) {
  const Family family = Family::parse("arrangement:4,2");
  const SearchResult result = find_counterexample(
      family, parse_conjecture("chambers <= 1 + n + binomial(n, 2)", family), {.trials = 3000});
  EXPECT_EQ(result.verdict, Verdict::undecided);
  EXPECT_FALSE(result.witness);
  EXPECT_EQ(result.tried, 3000);
  EXPECT_EQ(std::ranges::count(result.exhausted, "arrangement:2,2 with whole numbers up to 1 in size"), 1);
}

TEST(Search, TheWitnessDependsOnTheSeedAlone) {
  const Family family = Family::parse("numbers:1,9");
  const Objective objective = parse_objective("-abs(x1*x2 - 1234/7) - abs(x3 + x9 - 5)", family);
  const SearchOptions options{.seed = 7, .trials = 6000};
  const std::vector<Vector> alone = maximize(family, objective, options, {.threads = 1}).witness->rows;
  EXPECT_EQ(maximize(family, objective, options, {.threads = 2}).witness->rows, alone);
  EXPECT_NE(maximize(family, objective, {.seed = 8, .trials = 6000}).witness->rows, alone);
  const Count is_same = [&](const Budget& budget, const LongRun& long_run) {
    return Integer(maximize(family, objective, options, budget, long_run).witness->rows == alone ? 1 : 0);
  };
  EXPECT_EQ(on_ranks(3, is_same, {}), 1);
}

TEST(Search, FormulasHaveLogicAndSkipWhatIsUndefined) {
  const Family family = Family::parse("numbers:1,2");
  const auto verdict = [&](const char* formula) {
    return parse_conjecture(formula, family)({family, {{3, 0}}});
  };
  EXPECT_TRUE(verdict("x1 > 2 and not x2 != 0")->holds);
  EXPECT_FALSE(verdict("x1 < 3 or (x2 = 1)")->holds);
  EXPECT_TRUE(verdict("x2 > 0 implies x1/x2 < 0")->holds);
  EXPECT_EQ(verdict("factorial(x1) + max(x2, 2^x1) <= 20")->slack, 6);
  EXPECT_FALSE(verdict("x1/x2 < 0"));
  EXPECT_REFUSED(verdict("x1 + 1"), "comparison");
  EXPECT_REFUSED(verdict("chambers < 1"), "it has n, x1, x2");
  EXPECT_REFUSED(Family::parse("network:2"), "families are");
}

TEST(Search, AnInstanceMustFitItsFamilyAndItsFormula) {
  EXPECT_REFUSED((Instance{Family::parse("invariant:1,2"), {{1, 2}}}.network()), "do not fit");
  EXPECT_REFUSED((Instance{{Family::Kind::network, {}}, {}}.arrangement()), "positive sizes");
  const Conjecture third = parse_conjecture("x3 > 0", Family::parse("numbers:1,3"));
  EXPECT_REFUSED(third({Family::parse("numbers:1,1"), {{1}}}), "cannot judge");
}

TEST(Search, APowerThatIsTooLargeSkipsTheInstance) {
  const Family family = Family::parse("numbers:1,1");
  EXPECT_FALSE(parse_objective("(x1^10000)^10000", family)({family, {{3}}}));
}

}  // namespace
}  // namespace crease
