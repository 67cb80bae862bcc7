#include "compiler/ide/edit/editing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/ide/edit/mentions.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/short_forms.hpp"
#include "compiler/ide/edit/splice/margins.hpp"
#include "compiler/syntax/json.hpp"

namespace gsg::compiler::ide::edit {
namespace {

Refusal not_there(const Path& path) {
  std::string name;
  for (const PathStep& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    name += key != nullptr ? (name.empty() ? "" : ".") + *key
                           : fmt::format("[{}]", std::get<std::size_t>(step));
  }
  return {fmt::format("There is no '{}' in this file.", name)};
}

/// What an edit must make by name, and never on the way to something else.
bool must_be_written(const Spot& spot) {
  return spot.role == Role::Graph || spot.role == Role::Node || spot.role == Role::State ||
         spot.role == Role::Function || spot.role == Role::Event ||
         std::holds_alternative<std::size_t>(spot.step);
}

Wish wish_of_holder(Role role) {
  switch (role) {
    case Role::Graphs:
    case Role::Nodes:
    case Role::States:
    case Role::Functions:
    case Role::Items:
      return Wish::LinesAlways;
    case Role::Variables:
    case Role::Events:
    case Role::Outputs:
      return Wish::Lines;
    default:
      return Wish::Any;
  }
}

/// Names of nodes read well in a row. Other steps have a line each, unless there are only two and
/// their node is on one line.
Wish wish_of_list(Role role, const Piece& list) {
  const auto is_name = [](const Piece& step) {
    return sole_reference(step.text, false).has_value();
  };
  if (role == Role::Transitions && list.members.size() > 1) {
    return Wish::LinesAlways;
  }
  if (role != Role::Steps || std::ranges::all_of(list.members, is_name)) {
    return wish_of_holder(role);
  }
  return list.members.size() > 2 ? Wish::LinesAlways : Wish::Lines;
}

/// Whether the key of a list or mapping that has become empty can go without changing the meaning.
bool may_go_when_empty(const Spot& holder) {
  if (holder.parent == nullptr || holder.key().empty() || has_comments(*holder.piece)) {
    return false;
  }
  const Spot& owner = *holder.parent;
  switch (holder.role) {
    case Role::Steps: {
      const auto* step = owner.role == Role::Node ? short_form_of(*owner.piece) : nullptr;
      return step != nullptr ? holder.piece->key != step->steps_key
                             : owner.role != Role::Item || owner.piece->members.size() > 1;
    }
    case Role::Nodes:
      return std::ranges::any_of(owner.piece->members, [](const Piece& entry) {
        return entry.key == "states" || entry.key == "layers" || entry.key == "outputs";
      });
    case Role::States:
      return owner.role == Role::State;
    case Role::Expression:
      return holder.key() == "when";
    default:
      return holder.role == Role::Transitions || holder.role == Role::Variables ||
             holder.role == Role::Events || holder.role == Role::Functions ||
             holder.role == Role::Outputs ||
             (holder.role == Role::Fields && owner.role == Role::Function);
  }
}

std::size_t index_in_holder(const Spot& member) {
  return static_cast<std::size_t>(member.piece - member.parent->piece->members.data());
}

}  // namespace

Editing::Editing(std::string file, FileReader reader, Piece& root)
    : file_(std::move(file)), reader_(std::move(reader)), root_(&root) {}

bool Editing::is_json() const {
  return read::names_json(file_);
}

Vocabulary& Editing::vocabulary() {
  if (!vocabulary_) {
    std::vector<const Piece*> samples{root_};
    for (const Piece& sample : samples_) {
      samples.push_back(&sample);
    }
    vocabulary_.emplace(file_, reader_, samples);
  }
  return *vocabulary_;
}

void Editing::learn_types_in(const Piece& piece) {
  samples_.push_back(unwritten(piece));
  vocabulary_.reset();
}

Spot Editing::child(const Spot& parent, const PathStep& step) {
  return child_of(parent, step, vocabulary());
}

void Editing::walk(const Spot& start, const std::function<bool(const Spot&)>& visit) {
  edit::walk(start, vocabulary(), visit);
}

Spot Editing::locate(const Path& path) {
  Spot spot{.piece = root_};
  for (const PathStep& step : path) {
    if (spot.piece == nullptr && must_be_written(spot)) {
      throw not_there(spot.path());
    }
    spot = child(spot, step);
  }
  return spot;
}

Spot Editing::find(const Path& path) {
  Spot spot = locate(path);
  if (spot.piece == nullptr) {
    throw not_there(path);
  }
  return spot;
}

Spot Editing::find(const Path& path, Role role, std::string_view what) {
  Spot spot = find(path);
  if (spot.role != role) {
    throw Refusal{fmt::format("Only {} will do here.", what)};
  }
  return spot;
}

Spot Editing::open(const Path& path) {
  Spot spot{.piece = root_};
  for (const PathStep& step : path) {
    spot = open_child(spot, step);
  }
  return spot;
}

Spot Editing::open_child(const Spot& parent, const PathStep& step) {
  Spot spot = child(parent, step);
  if (spot.piece != nullptr) {
    return spot;
  }
  if (must_be_written(spot)) {
    throw not_there(spot.path());
  }
  Piece& holder = *parent.piece;
  if (holder.is_null()) {
    assign(holder, new_mapping(wish_of_holder(parent.role)));
  } else if (!holder.is_mapping()) {
    throw Refusal{
        fmt::format("'{}' can't go in '{}', which is no mapping.", spot.key(), parent.key())};
  }
  if (parent.role == Role::Node && key_of_port(holder, spot.key()).empty()) {
    write_out(parent);
  }
  const std::string key(parent.role == Role::Node ? key_of_port(holder, spot.key()) : spot.key());
  if (holder.find(key) == nullptr) {
    set_entry(holder, key, {}, usual_index(parent, holder, key));
  }
  return child(parent, step);
}

void Editing::write_out(const Spot& short_step) {
  Piece& node = *short_step.piece;
  const std::optional<LoopHead> loop = read_loop_head(node.text_of("for"));
  write_out_short_form(node);
  if (loop) {
    name_item_through_loop(*this, short_step, loop->item);
  }
}

std::size_t Editing::tag(Piece& piece) {
  piece.tag = piece.tag != 0 ? piece.tag : ++last_tag_;
  return piece.tag;
}

std::vector<Spot> Editing::outermost(const std::vector<Path>& things) {
  std::vector<std::size_t> tags;
  tags.reserve(things.size());
  for (const Path& thing : things) {
    if (thing.empty()) {
      throw Refusal{"That can't be done to the whole file."};
    }
    tags.push_back(tag(*find(thing).piece));
  }
  return find_tagged(tags);
}

std::vector<Spot> Editing::find_tagged(const std::vector<std::size_t>& tags) {
  const std::set<std::size_t> wanted(tags.begin(), tags.end());
  std::vector<Spot> found;
  walk({.piece = root_}, [&](const Spot& spot) {
    // A lone step is the same piece as its trigger, and it is the step that is meant.
    const bool holds_lone_step =
        spot.role == Role::Steps && !spot.piece->is_list() && !spot.piece->is_null();
    if (holds_lone_step || !wanted.contains(spot.piece->tag)) {
      return true;
    }
    found.push_back(spot);
    return false;
  });
  return found;
}

Piece& Editing::insert(const Slot& slot, Piece member) {
  const Spot spot = open(slot.parent);
  Piece& holder = *spot.piece;
  if (!member.key.empty()) {
    if (holder.is_null() || (holder.is_mapping() && holder.members.empty())) {
      assign(holder, new_mapping());
      holder.wish = wish_of_holder(spot.role);
    }
    if (!holder.is_mapping() || holder.find(member.key) != nullptr) {
      throw Refusal{fmt::format("'{}' can't go there, or is there already.", member.key)};
    }
    const std::size_t end = usual_index(spot, holder, member.key);
    return put(holder, std::move(member), std::min(index_among_names(holder, slot.index), end));
  }
  const bool is_empty = holder.is_null() || (holder.is_list() && holder.members.empty());
  if (is_empty && spot.role == Role::Steps && !has_comments(member)) {
    replace(holder, std::move(member));
    return holder;
  }
  const bool was_list = holder.is_list() && !is_empty;
  make_list(holder);
  Piece& inserted = put(holder, std::move(member), slot.index);
  const Wish wish = wish_of_list(spot.role, holder);
  // Brackets that the author chose stay for as long as they fit.
  holder.wish = was_list && holder.members.size() > 3 ? holder.wish : wish;
  return inserted;
}

Piece Editing::remove(const Spot& thing) {
  const Spot& holder = *thing.parent;
  Piece removed;
  if (thing.is_lone()) {
    Margins& margins = thing.piece->margins;
    const Margins own{.above = std::exchange(margins.above, ""),
                      .below = std::exchange(margins.below, ""),
                      .column = margins.column};
    removed = take_value(*thing.piece);
    add_margins(removed.margins, own);
    add_margins(removed.margins, {.beside = std::exchange(margins.beside, "")});
    assign(*thing.piece, new_list());
  } else {
    removed = take(*holder.piece, index_in_holder(thing));
    const bool is_source =
        holder.input != nullptr && holder.input->is_multi && !looks_typed(removed.text);
    if (holder.role == Role::Steps || holder.key() == "when" || is_source) {
      shortened_.insert(tag(*holder.piece));
    }
  }
  if (holder.piece->members.empty() && may_go_when_empty(holder)) {
    take(*holder.parent->piece, index_in_holder(holder));
  }
  if (!std::holds_alternative<std::string>(thing.step)) {
    removed.key.clear();
  }
  return removed;
}

void Editing::tidy() {
  if (shortened_.empty()) {
    return;
  }
  const std::function<void(Piece&)> unwrap = [&](Piece& piece) {
    if (shortened_.contains(piece.tag) && piece.members.size() == 1 && piece.is_list() &&
        piece.spelling.style == Style::Brackets && !has_comments(piece.members.front()) &&
        !is_json()) {
      replace(piece, take(piece, 0));
    }
    std::ranges::for_each(piece.members, unwrap);
  };
  unwrap(*root_);
}

Piece& Editing::mark_as_made(Piece& piece) {
  made_.push_back(tag(piece));
  return piece;
}

std::vector<Path> Editing::made() {
  std::vector<Path> paths;
  for (const Spot& spot : made_.empty() ? std::vector<Spot>() : find_tagged(made_)) {
    paths.push_back(spot.path());
  }
  return paths;
}

std::size_t index_among_names(const Piece& mapping, std::size_t index) {
  for (std::size_t at = 0; at < mapping.members.size(); ++at) {
    if (!is_aside(mapping.members[at]) && index-- == 0) {
      return at;
    }
  }
  return nowhere;
}

}  // namespace gsg::compiler::ide::edit
