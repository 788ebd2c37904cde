#include "tests/support/conformance.hpp"

#include <fmt/format.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include <limits>

#include "tests/support/fire_choices.hpp"

namespace bivouac::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

class Nonconformity : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void require(bool holds, const char* promise) {
  if (!holds) throw Nonconformity(promise);
}

void require_same(const Message& one, const Message& other, const char* promise) {
  if (one.SerializeAsString() == other.SerializeAsString()) return;
  std::string difference;
  {
    google::protobuf::util::MessageDifferencer differencer;
    differencer.set_message_field_comparison(google::protobuf::util::MessageDifferencer::EQUIVALENT);
    differencer.ReportDifferencesToString(&difference);
    if (differencer.Compare(one, other)) return;
  }
  throw Nonconformity(fmt::format("{}\n{}", promise, difference));
}

std::string status_text(const Status& status) {
  std::string text = fmt::format("{} {}", status.turn, status.in_turn ? index_of(*status.in_turn) : -1);
  for (const Side side : both_sides) text += fmt::format(" {} {}", status.awaited[side], status.phase[side]);
  if (const auto& question = status.question) {
    text += fmt::format(" {} {} {}", index_of(question->asked), question->seconds,
                        question->if_unanswered.SerializeAsString());
  }
  if (const auto& ending = status.ending) {
    text += fmt::format(" {} {} {}", ending->winner ? index_of(*ending->winner) : -1, ending->reason, ending->summary);
  }
  return text;
}

class CountedDice final : public Dice {
 public:
  explicit CountedDice(std::uint64_t seed) : dice_(seed) {}

  int roll(int sides) override {
    ++rolls;
    return dice_.roll(sides);
  }

  int rolls = 0;

 private:
  SeededDice dice_;
};

void garble(Message& message, SeededDice& dice) {
  constexpr std::array wild{
      0, 1, 2, 3, 7, 40, -1, 100'000, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()};
  const auto* reflection = message.GetReflection();
  const auto* type = message.GetDescriptor();
  if (type->field_count() == 0) return;
  std::vector<const FieldDescriptor*> present;
  reflection->ListFields(message, &present);
  const FieldDescriptor* field = present.empty() || dice.roll(8) == 1 ? type->field(dice.roll(type->field_count()) - 1)
                                                                      : present[dice.below(present.size())];
  const bool nested = field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE;
  if (field->is_repeated() && nested && dice.roll(8) > 1) {
    const int size = reflection->FieldSize(message, field);
    const auto index = static_cast<int>(dice.below(size + 1));
    garble(index == size ? *reflection->AddMessage(&message, field)
                         : *reflection->MutableRepeatedMessage(&message, field, index),
           dice);
    return;
  }
  if (field->is_repeated() || dice.roll(12) == 1) {
    reflection->ClearField(&message, field);
    return;
  }
  const int value = dice.roll(2) == 1 ? dice.roll(16) : wild[dice.below(wild.size())];
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE: garble(*reflection->MutableMessage(&message, field), dice); break;
    case FieldDescriptor::CPPTYPE_INT32: reflection->SetInt32(&message, field, value); break;
    case FieldDescriptor::CPPTYPE_UINT32: reflection->SetUInt32(&message, field, value); break;
    case FieldDescriptor::CPPTYPE_ENUM: reflection->SetEnumValue(&message, field, value); break;
    case FieldDescriptor::CPPTYPE_BOOL: reflection->SetBool(&message, field, value % 2 == 0); break;
    default: reflection->ClearField(&message, field);
  }
}

struct SeatedOrder {
  Side side;
  api::Order order;
};

class ConformanceRun {
 public:
  ConformanceRun(const Battle& battle, const RandomGame& game)
      : scenario_(*battle.scenario), rules_(*battle.rules), game_(game), whim_(game.seed) {
    Options options = *settle_options(scenario_.info());
    for (const auto& [key, value] : game.options) options.at(key) = value;
    state_ = scenario_.start(options);
    for (const Viewer viewer : all_viewers) views_[viewer] = state_->view(viewer);
  }

  void play() {
    for (;; ++played.orders) {
      const Status status = state_->status();
      const std::string saved = state_->save();
      const auto loaded = checked_load(saved, status);
      const std::vector<SeatedOrder> suggested = checked_suggestions(status);
      if (played.orders % game_.try_all_every == 0) check_fire_plans(status);
      const std::vector<SeatedOrder> others = accepted_probes(suggested);
      require(state_->save() == saved, "an order leaves the state that it is given to unchanged");
      if (status.ending) {
        require(others.empty(), "no order is accepted after the end");
        played.ending = status.ending;
        return;
      }
      require(played.orders < game_.max_orders, "random play ends");
      const auto& choices = !others.empty() && whim_.roll(8) == 1 ? others : suggested;
      advance(choices[whim_.below(choices.size())], *loaded);
    }
  }

  Played played;
  SeatedOrder last_tried{Side::first};

 private:
  std::shared_ptr<const State> checked_load(const std::string& saved, const Status& status) {
    const auto loaded = scenario_.load(saved, rules_.state_format());
    if (!loaded) throw Nonconformity("a saved state loads, but: " + loaded.error());
    require((*loaded)->save() == saved, "a loaded state saves the same bytes");
    require(status_text((*loaded)->status()) == status_text(status), "a loaded state has the same status");
    const Viewer viewer = all_viewers[played.orders % all_viewers.size()];
    require_same((*loaded)->view(viewer), views_[viewer], "a loaded state has the same views");
    return *loaded;
  }

  std::vector<SeatedOrder> checked_suggestions(const Status& status) {
    require(status.ending.has_value() != (status.awaited[Side::first] || status.awaited[Side::second]),
            "a seat is awaited exactly until the end");
    std::vector<SeatedOrder> suggested;
    for (const Side side : both_sides) {
      const auto orders = rules_.open().suggest(views_[viewer_of(side)], {side});
      require(orders.empty() != status.awaited[side], "awaited seats have suggestions, and others none");
      for (const api::Order& order : orders) {
        require(!order.has_undo() && !order.has_resign(), "undo and resign are never suggested");
        suggested.push_back({side, order});
        if (played.orders % game_.try_all_every == 0) require(accepts(suggested.back()), "a suggestion is accepted");
      }
    }
    if (status.question) {
      ++played.questions;
      require(status.awaited[status.question->asked] && status.question->seconds > 0,
              "a question is put to an awaited side, with time to answer");
      require(accepts({status.question->asked, status.question->if_unanswered}), "the order for no answer is accepted");
    }
    return suggested;
  }

  void check_fire_plans(const Status& status) {
    for (const Side side : both_sides) {
      if (!status.awaited[side]) continue;
      const api::View& view = views_[viewer_of(side)];
      const api::FirePlan plan = rules_.open().fire_plan(view, {side}, {});
      if (plan.firers().empty()) continue;
      for (const api::FirePlan::Firer& firer : plan.firers()) {
        require((chosen_shot(firer) == nullptr) != firer.why_held().empty(),
                "a unit has a target, or a reason to hold");
      }
      const auto& shots = plan.firers(played.orders % plan.firers_size()).shots();
      require(rules_.open().preview(view, {side}, shots[played.orders % shots.size()].order()).has_value(),
              "a fire plan's shots are legal");
      require(changes_in(rules_.open().fire_plan(view, {side}, agreement_to(plan))).empty(),
              "a fire plan holds until something happens");
    }
  }

  // Tries orders that may well be refused, and gives the rule set's own that were not.
  std::vector<SeatedOrder> accepted_probes(const std::vector<SeatedOrder>& suggested) {
    if (!past_.empty()) accepts(past_[whim_.below(past_.size())]);
    if (!suggested.empty()) {
      const SeatedOrder& sound = suggested[whim_.below(suggested.size())];
      accepts({enemy_of(sound.side), sound.order});
      accepts({sound.side, garbled(sound.order, whim_)});
    }
    const Side side = both_sides[whim_.below(both_sides.size())];
    std::vector<api::Order> orders;
    if (game_.other_orders) orders = game_.other_orders(views_[viewer_of(side)], {side}, whim_);
    orders.emplace_back().mutable_undo();
    std::vector<SeatedOrder> accepted;
    for (const api::Order& order : orders) {
      if (accepts({side, order})) accepted.push_back({side, order});
    }
    return accepted;
  }

  Ruled<Step> checked_apply(const SeatedOrder& given, std::uint64_t dice_seed) {
    last_tried = given;
    CountedDice dice(dice_seed);
    auto step = state_->apply({given.side}, given.order, dice);
    const auto preview = rules_.open().preview(views_[viewer_of(given.side)], {given.side}, given.order);
    require(step.has_value() == preview.has_value(), "preview and apply accept the same orders");
    if (!step) {
      ++played.refusals;
      require(step.error() == preview.error(), "preview and apply refuse in the same words");
      require(!step.error().message.empty(), "a refusal says why");
      require(dice.rolls == 0, "a refusal rolls no die");
    }
    return step;
  }

  bool accepts(const SeatedOrder& given) {
    if (given.order.has_resign()) return false;
    if (given.order.hex().has_plan_body()) {
      CountedDice dice(0);
      require(!state_->apply({given.side}, given.order, dice), "a plan is only for previews, and is never applied");
      return false;
    }
    return checked_apply(given, whim_.next()).has_value();
  }

  void advance(const SeatedOrder& given, const State& loaded) {
    const std::uint64_t dice_seed = whim_.next();
    const auto step = checked_apply(given, dice_seed);
    if (!step) throw Nonconformity("a suggestion is accepted, but: " + step.error().message);
    SeededDice same_dice(dice_seed);
    const auto twin = loaded.apply({given.side}, given.order, same_dice);
    require(twin && twin->state->save() == step->state->save(), "a loaded state takes the same next step");

    for (const Viewer viewer : all_viewers) {
      const News& news = step->news[viewer];
      if (news.changes) rules_.open().apply_changes(views_[viewer], *news.changes);
      require_same(views_[viewer], step->state->view(viewer),
                   news.changes ? "a view with its changes is the next view" : "a view with no changes stays the same");
      require(!views_[viewer].prompt().empty(), "every view has a prompt");
    }
    state_ = step->state;
    past_.push_back(given);
  }

  const Scenario& scenario_;
  const Ruleset& rules_;
  const RandomGame& game_;
  SeededDice whim_;
  std::shared_ptr<const State> state_;
  PerViewer<api::View> views_;
  std::vector<SeatedOrder> past_;
};

}  // namespace

api::Order garbled(api::Order order, SeededDice& dice) {
  garble(order, dice);
  return order;
}

Played expect_conformance(const Battle& battle, const RandomGame& game) {
  ConformanceRun run(battle, game);
  try {
    run.play();
  } catch (const std::exception& failure) {
    ADD_FAILURE() << battle.scenario->info().id() << ", seed " << game.seed << ", after " << run.played.orders
                  << " orders, this does not hold: " << failure.what() << "\nThe last order tried, by "
                  << battle.side_id(run.last_tried.side) << ": " << run.last_tried.order.ShortDebugString();
  }
  return run.played;
}

}  // namespace bivouac::test
