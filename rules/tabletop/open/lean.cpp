#include "rules/tabletop/open/lean.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "bivouac/v1/game.pb.h"
#include "rules/core/team_rules.hpp"
#include "rules/tabletop/open/board.hpp"
#include "rules/tabletop/open/encoded.hpp"

namespace bivouac::tabletop {
namespace {

using encoded::for_each_field;

// A footprint's x, y, facing, front and depth.
using FootprintRow = std::array<std::int32_t, 5>;
// The id, figures, formation and state that a unit shares with its record, and the record's turn.
using RecordRow = std::array<std::int32_t, 5>;
constexpr std::int32_t no_record_turn = -1;
constexpr std::array<int, 7> fields_in_lean_unit{pb::Unit::kIdFieldNumber,        pb::Unit::kSideFieldNumber,
                                                 pb::Unit::kFootprintFieldNumber, pb::Unit::kArmFieldNumber,
                                                 pb::Unit::kFiguresFieldNumber,   pb::Unit::kFormationFieldNumber,
                                                 pb::Unit::kStateFieldNumber};

// A message's integers by their field numbers, up to `last`. One that is absent reads as 0.
template <int last>
class FieldsUpTo {
 public:
  // Also keeps the body of the field numbered `nested`.
  explicit FieldsUpTo(std::string_view message, int nested = 0) {
    for_each_field(message, [this, nested](const encoded::Field& field) {
      if (field.number == nested) nested_ = field.body;
      if (field.number >= 1 && field.number <= last) values_[static_cast<std::size_t>(field.number - 1)] = field.value;
    });
  }

  encoded::Field operator[](int number) const { return {.value = values_[static_cast<std::size_t>(number - 1)]}; }
  [[nodiscard]] bool has(int number) const { return (*this)[number].value != 0; }
  [[nodiscard]] std::string_view nested() const { return nested_; }

 private:
  std::array<std::uint64_t, last> values_{};
  std::string_view nested_;
};

FootprintRow footprint_row(std::string_view footprint) {
  using F = pb::Footprint;
  const FieldsUpTo<F::kDepthFieldNumber> fields(footprint);
  return {fields[F::kXFieldNumber].sint32(), fields[F::kYFieldNumber].sint32(), fields[F::kFacingFieldNumber].int32(),
          fields[F::kFrontFieldNumber].int32(), fields[F::kDepthFieldNumber].int32()};
}

// Nothing for a record with a fate, which no unit can stand for.
std::optional<RecordRow> record_row(std::string_view record) {
  using R = pb::Record;
  const FieldsUpTo<R::kFateFieldNumber> fields(record);
  if (fields.has(R::kFateFieldNumber)) return std::nullopt;
  return RecordRow{fields[R::kIdFieldNumber].int32(), fields[R::kFiguresFieldNumber].int32(),
                   fields[R::kFormationFieldNumber].int32(), fields[R::kStateFieldNumber].int32(),
                   fields[R::kTurnFieldNumber].int32()};
}

// Makes the lean form of one update.
class LeanWriter {
 public:
  explicit LeanWriter(std::string_view update) : update_(update), out_(update.size()) {}

  std::string write() {
    std::optional<std::string_view> changes;
    bool has_events = false;
    for_each_field(update_, [&](const encoded::Field& field) {
      switch (field.number) {
        case api::Update::kChangesFieldNumber: changes = field.body; break;
        case api::Update::kEventsFieldNumber: has_events = true; break;
        default: out_.copy(field);
      }
    });
    if (!changes && !has_events) return out_.finish();

    out_.nested(api::Update::kChangesFieldNumber, [&] {
      std::optional<std::string_view> own;
      for_each_field(changes.value_or(""), [&](const encoded::Field& field) {
        if (field.number != api::Changes::kTabletopFieldNumber) return out_.copy(field);
        own = field.body;
      });
      if (!has_events && !own) return;
      out_.nested(api::Changes::kTabletopFieldNumber, [&] {
        write_events();
        write_changes(own.value_or(""));
      });
    });
    return out_.finish();
  }

 private:
  struct LastFootprint {
    std::int32_t id;
    FootprintRow row;
  };
  struct UnwrittenRecord {
    encoded::Field field;
    std::optional<RecordRow> row;
  };

  void write_events() {
    for_each_field(update_, [this](const encoded::Field& wrapper) {
      if (wrapper.number != api::Update::kEventsFieldNumber) return;
      for_each_field(wrapper.body, [this](const encoded::Field& event) {
        out_.nested(pb::Changes::kLeanEventsFieldNumber, [&] { write_event(event.body); });
      });
    });
  }

  void write_event(std::string_view event) {
    encoded::Field text;
    encoded::Field rule;
    for_each_field(event, [&](const encoded::Field& field) {
      switch (field.number) {
        case pb::Event::kTextFieldNumber: text = field; return;
        case pb::Event::kRuleFieldNumber: rule = field; return;
        case pb::Event::kEndedFieldNumber: out_.copy(text); break;
        case pb::Event::kEscapedFieldNumber: out_.copy(rule); break;
        default: break;
      }
      write_part(field, *event_type_);
    });
  }

  // A field of an event, at any depth. The descriptors say where the pieces are, so a new event needs nothing here.
  void write_part(const encoded::Field& field, const google::protobuf::Descriptor& parent) {
    const auto* known = field.body.empty() ? nullptr : parent.FindFieldByNumber(field.number);
    const auto* type = known != nullptr ? known->message_type() : nullptr;
    if (type == nullptr) return out_.copy(field);
    if (type == piece_type_) return write_piece(field);
    if (&parent == moved_type_ && field.number == pb::Event::Moved::kToFieldNumber && lean_piece_) {
      return out_.nested(pb::Event::Moved::kLeanToFieldNumber, [&] { add_footprint(*lean_piece_, field.body); });
    }
    out_.nested(field.number,
                [&] { for_each_field(field.body, [&](const encoded::Field& part) { write_part(part, *type); }); });
  }

  void write_piece(const encoded::Field& piece) {
    using P = pb::Piece;
    const FieldsUpTo<P::kFlashFieldNumber> fields(piece.body, P::kFootprintFieldNumber);
    lean_piece_.reset();
    if (fields.has(P::kFlashFieldNumber) || !fields.has(P::kFootprintFieldNumber)) return out_.copy(piece);
    const std::int32_t id = lean_piece_.emplace(fields[P::kIdFieldNumber].int32());
    out_.nested(piece.number, [&] {
      out_.nested(P::kLeanFieldNumber, [&] {
        out_.add_sint32s({&id, 1});
        add_footprint(id, fields.nested());
      });
    });
  }

  void write_changes(std::string_view changes) {
    for_each_field(changes, [this](const encoded::Field& field) {
      if (field.number == pb::Changes::kRecordsFieldNumber) records_.push_back({field, record_row(field.body)});
    });
    for_each_field(changes, [this](const encoded::Field& field) {
      if (field.number == pb::Changes::kUnitsFieldNumber) return write_unit(field);
      if (field.number != pb::Changes::kRecordsFieldNumber) out_.copy(field);
    });
    for (const UnwrittenRecord& record : records_) out_.copy(record.field);
  }

  void write_unit(const encoded::Field& unit) {
    using U = pb::Unit;
    const FieldsUpTo<U::kStateFieldNumber> fields(unit.body, U::kFootprintFieldNumber);
    if (fields.has(U::kFlashFieldNumber)) return out_.copy(unit);
    const RecordRow row = with_turn_of_record(
        {fields[U::kIdFieldNumber].int32(), fields[U::kFiguresFieldNumber].int32(),
         fields[U::kFormationFieldNumber].int32(), fields[U::kStateFieldNumber].int32(), no_record_turn});
    out_.nested(unit.number, [&] {
      for_each_field(unit.body, [this](const encoded::Field& field) {
        if (std::ranges::count(fields_in_lean_unit, field.number) == 0) out_.copy(field);
      });
      out_.nested(U::kLeanFieldNumber, [&] {
        out_.add_sint32s(row);
        add_footprint(row.front(), fields.nested());
      });
    });
  }

  // A record that says the same as the unit then need not be written.
  RecordRow with_turn_of_record(RecordRow unit) {
    const auto record = std::ranges::find_if(records_, [&](const UnwrittenRecord& one) {
      return one.row && std::equal(unit.begin(), unit.end() - 1, one.row->begin());
    });
    if (record == records_.end()) return unit;
    const RecordRow row = record->row.value_or(unit);
    records_.erase(record);
    return row;
  }

  void add_footprint(std::int32_t id, std::string_view footprint) {
    const auto found = std::ranges::find(footprints_, id, &LastFootprint::id);
    FootprintRow& last = (found != footprints_.end() ? *found : footprints_.emplace_back(LastFootprint{id, {}})).row;
    const FootprintRow now = footprint_row(footprint);
    FootprintRow differences;
    std::ranges::transform(now, last, differences.begin(), std::minus());
    last = now;
    std::span<const std::int32_t> needed = differences;
    while (!needed.empty() && needed.back() == 0) needed = needed.first(needed.size() - 1);
    out_.add_sint32s(needed);
  }

  const google::protobuf::Descriptor* event_type_ = pb::Event::descriptor();
  const google::protobuf::Descriptor* moved_type_ = pb::Event::Moved::descriptor();
  const google::protobuf::Descriptor* piece_type_ = pb::Piece::descriptor();
  std::string_view update_;
  encoded::Writer out_;
  std::vector<LastFootprint> footprints_;
  std::vector<UnwrittenRecord> records_;
  // The id of the last piece, if it was written lean.
  std::optional<std::int32_t> lean_piece_;
};

}  // namespace

std::string lean_update(std::string_view update) { return LeanWriter(update).write(); }

}  // namespace bivouac::tabletop
