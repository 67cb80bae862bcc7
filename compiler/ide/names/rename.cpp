#include "gsg/rename.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/splice/splice.hpp"
#include "compiler/ide/names/index.hpp"
#include "compiler/ide/names/mend.hpp"
#include "compiler/ide/names/translations.hpp"
#include "compiler/ide/names/users.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/import.hpp"

namespace gsg::compiler {
namespace naming {
namespace {

struct Refused {
  std::string reason;
  bool is_for_saves = false;
};

bool is_error(const Diagnostic& diagnostic) {
  return diagnostic.code.severity == Severity::Error;
}

std::string place_of(const std::string& file, std::uint32_t line) {
  return fmt::format("line {} of {}", line, std::filesystem::path(file).filename().string());
}

/// Any other character could change what YAML, JSON or an expression makes of the text around it.
void check_spelling(const std::string& name) {
  const auto is_allowed = [](char byte) {
    return expression::is_name_byte(byte) || byte == ' ' || byte == '-' || byte == '.';
  };
  if (name.empty() || !std::ranges::all_of(name, is_allowed) ||
      !expression::is_name_byte(name.back()) ||
      expression::scan_token(name, 0).kind != expression::TokenKind::Name || name.front() == ' ') {
    throw Refused{fmt::format(
        "'{}' can't be a name. Begin with a letter, use letters, digits and underscores, and avoid "
        "'and', 'or', 'not', 'true' and 'false'.",
        printable(name))};
  }
}

/// What a rename must leave as it is: how often each name is written, whatever it is called, and
/// how many events each transition takes.
std::vector<std::pair<int, std::size_t>> shape_of(const Index& index, Study& study) {
  std::map<Spot, std::set<Spot>> hearers;
  for (const ImpliedEvent& implied : index.implied_events) {
    hearers[spot_of(implied.event)].insert(spot_of(implied.node));
  }
  std::vector<std::pair<int, std::size_t>> shape;
  for (const IndexedName& name : index.names) {
    std::set<Spot> implied;
    for (const Offer& declared : name.declarations) {
      implied.merge(hearers[spot_of(declared.declaration)]);
    }
    shape.emplace_back(static_cast<int>(name.first().kind), name.places.size() + implied.size());
  }
  for (const auto& [root, files] : index.files_of_roots) {
    const CheckedProgram& program = study.read(root).program();
    std::size_t matches = program.deferred_events.size();
    for (const State& state : program.states) {
      for (const std::vector<Transition>* list : {&state.transitions, &state.any}) {
        for (const Transition& transition : *list) {
          matches += transition.events.size();
        }
      }
    }
    shape.emplace_back(-1, matches);
  }
  std::ranges::sort(shape);
  return shape;
}

/// What is to be done at one place where the name is written.
struct Change {
  Span span;
  /// The declaration here, if it needs a `was`.
  const Offer* adds_was = nullptr;
  /// It is the id of an OnEvent, which must now say which event it hears.
  bool adds_event = false;
};

/// `hp: 10` and `amount: int` have no room for a `was`.
void write_in_full(ide::edit::Piece& declaration, const Offer& declared) {
  ide::edit::Piece value = take_value(declaration);
  declaration.margins.beside = std::exchange(value.margins.beside, "");
  const bool is_field = declared.kind == Kind::Field;
  const bool is_type = is_field && value.is_scalar() && !ide::edit::looks_typed(value.text);
  if (is_field && !is_type) {
    const std::string type = type_name(*declared.type, declared.reading->system());
    set_entry(declaration, "type", ide::edit::plain(type));
  }
  set_entry(declaration, is_type ? "type" : "default", std::move(value));
}

void add_was(ide::edit::Piece& thing, const Offer& declared, const std::string& old_name) {
  using ide::edit::Role;
  if (!thing.is_mapping() && !thing.is_null()) {
    write_in_full(thing, declared);
  }
  const Role role = declared.kind == Kind::Node    ? Role::Node
                    : declared.kind == Kind::Item  ? Role::Item
                    : declared.kind == Kind::State ? Role::State
                    : declared.kind == Kind::Graph ? Role::Graph
                                                   : Role::Other;
  ide::edit::add_earlier_name({.role = role, .piece = &thing}, old_name);
}

void add_settings(ide::edit::Piece& root, const std::vector<Change>& changes,
                  const std::string& old_name) {
  for (const Change& change : changes) {
    ide::Path path = path_at_offset(root, change.span.offset);
    const ide::edit::Piece& written = *find_piece(root, path);
    if (written.key == "id" && change.span.offset >= written.spelling.offset) {
      path.pop_back();
    }
    ide::edit::Piece& thing = *find_piece(root, path);
    if (change.adds_event) {
      set_entry(thing, "Event", ide::edit::plain(old_name), thing.index_of("type") + 1);
    }
    if (change.adds_was != nullptr) {
      add_was(thing, *change.adds_was, old_name);
    }
  }
}

class Renamer {
 public:
  Renamer(const Project& project, const NewName& wanted)
      : project_(project), wanted_(wanted), study_(project.reader), users_(study_, project.files) {}

  std::vector<ChangedFile> rename_at(const Cursor& cursor) {
    check_spelling(wanted_.name);
    const IndexedName& name = find_name(cursor);
    if (old_name_ == wanted_.name) {
      return {};
    }
    plan(name);
    refuse_unread_mentions();
    std::vector<ChangedFile> changed;
    changed.reserve(changes_.size());
    for (auto& [file, changes] : changes_) {
      changed.push_back({study_.file(file).path, changed_text(file, changes)});
    }
    Study after(reading_changed(changed));
    check_result(after);
    add_translations(name, after, changed);
    return changed;
  }

 private:
  const IndexedName& find_name(const Cursor& cursor) {
    const std::optional<std::uint32_t> file = study_.open(cursor.file);
    if (!file) {
      throw Refused{fmt::format("Can't read '{}'.", cursor.file)};
    }
    refuse_if_unreadable(*file);
    roots_ = users_.connected_to(*file, word_at(study_.file(*file).text, cursor.offset));
    index_ = make_index(study_, roots_);
    Span place;
    const IndexedName* name = index_.find(*file, cursor.offset, &place);
    if (name == nullptr) {
      throw Refused{"There is no name here that the project declares."};
    }
    old_name_ = study_.text_at(place);
    return *name;
  }

  void refuse_if_unreadable(std::uint32_t file) {
    const SourceFile& source = study_.file(file);
    if (is_importable(source.path)) {
      throw Refused{fmt::format("{} is written by another tool; rename it there.", source.path)};
    }
    if (const Parse parse = parse_text(source.path, source.text); !parse.tree) {
      const Span mistake{file, static_cast<std::uint32_t>(parse.mistake)};
      throw Refused{fmt::format("Correct the mistake on {} first.",
                                place_of(source.path, study_.sources().position(mistake).line))};
    }
  }

  static bool is_declared_at(const IndexedName& name, Span span) {
    return std::ranges::any_of(name.declarations, [&](const Offer& declared) {
      return spot_of(declared.declaration) == spot_of(span);
    });
  }

  /// An OnEvent that is named like its event is renamed with that, and not the other way round.
  void plan(const IndexedName& name) {
    std::set<const IndexedName*> hearers;
    for (const ImpliedEvent& implied : index_.implied_events) {
      if (is_declared_at(name, implied.event) && implied.node.length != 0) {
        hearers.insert(index_.find(implied.node.file, implied.node.offset));
      }
    }
    plan_places(name);
    for (const IndexedName* hearer : hearers) {
      plan_places(*hearer);
    }
    for (const ImpliedEvent& implied : index_.implied_events) {
      if (is_declared_at(name, implied.node)) {
        changes_[implied.node.file][implied.node.offset].adds_event = true;
      }
    }
  }

  void plan_places(const IndexedName& name) {
    for (const Span place : name.places) {
      const SourceFile& file = study_.file(place.file);
      if (file.built_in) {
        throw Refused{fmt::format("'{}' belongs to a built-in system.", old_name_)};
      }
      if (changes_[place.file].empty()) {
        refuse_if_unreadable(place.file);
      }
      changes_[place.file][place.offset].span = place;
    }
    if (wanted_.is_in_no_save) {
      return;
    }
    for (const Offer& declared : name.declarations) {
      if (declared.saved == Saved::ForGood) {
        throw Refused{
            fmt::format("Saves may hold the name '{}' in a way that 'was' can't follow. It can "
                        "only be renamed if no "
                        "save has it.",
                        old_name_),
            true};
      }
      changes_[declared.declaration.file][declared.declaration.offset].adds_was =
          declared.saved == Saved::WithWas ? &declared : nullptr;
    }
  }

  /// The files with mistakes, but for graphs that are right as others use them.
  std::set<std::uint32_t> files_in_doubt() {
    std::set<std::uint32_t> doubted;
    std::set<std::uint32_t> understood;
    for (const auto& [root, files] : index_.files_of_roots) {
      const bool has_errors = std::ranges::any_of(study_.read(root).diagnostics, is_error);
      (has_errors ? doubted : understood).insert(files.begin(), files.end());
    }
    std::erase_if(doubted, [&](std::uint32_t file) { return understood.contains(file); });
    return doubted;
  }

  /// What the checker gave up on is in no index, so a use there would be left behind.
  void refuse_unread_mentions() {
    for (const std::uint32_t file : users_.unreadable()) {
      if (study_.file(file).text.find(old_name_) != std::string::npos) {
        refuse_if_unreadable(file);
      }
    }
    for (const std::uint32_t file : files_in_doubt()) {
      const std::string& text = study_.file(file).text;
      for (std::size_t at = text.find(old_name_); at != std::string::npos;
           at = text.find(old_name_, at + 1)) {
        const Span span{file, static_cast<std::uint32_t>(at)};
        const std::string_view before =
            study_.sources().line_text(span).substr(0, at - start_of_line(text, at));
        const bool is_word = word_at(text, at).size() <= old_name_.size();
        if (is_word && before.find('#') == std::string_view::npos &&
            index_.find(file, span.offset) == nullptr) {
          throw Refused{fmt::format(
              "There may be a use of '{}' on {}, which can't be told while that graph has "
              "mistakes. Correct those first.",
              old_name_, place_of(study_.file(file).path, study_.sources().position(span).line))};
        }
      }
    }
  }

  std::string byte_order_mark_of(const SourceFile& source) const {
    const std::string saved = project_.reader(source.path).value_or(source.text);
    return saved.substr(0, saved.size() - std::min(saved.size(), source.text.size()));
  }

  std::string changed_text(std::uint32_t file, const std::map<std::uint32_t, Change>& changes) {
    const SourceFile& source = study_.file(file);
    std::string text;
    std::vector<Change> settings;
    std::size_t copied = 0;
    for (const auto& [offset, change] : changes) {
      text.append(source.text, copied, offset - copied);
      if (change.adds_was != nullptr || change.adds_event) {
        settings.push_back(change);
        settings.back().span.offset = static_cast<std::uint32_t>(text.size());
      }
      text += wanted_.name;
      copied = offset + change.span.length;
    }
    text.append(source.text, copied);
    if (!parse_text(source.path, text).tree) {
      throw Refused{fmt::format("'{}' is already a name there.", wanted_.name)};
    }
    text.insert(0, byte_order_mark_of(source));
    if (settings.empty()) {
      return text;
    }
    ide::edit::Spliced spliced = ide::edit::splice(source.path, text, [&](ide::edit::Piece& root) {
      add_settings(root, settings, old_name_);
    });
    if (!spliced.refusal.empty()) {
      throw Refused{spliced.refusal};
    }
    return std::move(spliced.text);
  }

  void refuse_new_errors(const Reading& before, const Reading& after) const {
    std::multiset<std::uint16_t> known;
    for (const Diagnostic& diagnostic : before.diagnostics) {
      known.insert(diagnostic.code.number);
    }
    for (const Diagnostic& found : after.diagnostics) {
      if (known.extract(found.code.number).empty() && is_error(found)) {
        throw Refused{fmt::format("That would make a mistake on {}: {}.",
                                  place_of(found.file, found.position.line), found.message)};
      }
    }
  }

  FileReader reading_changed(const std::vector<ChangedFile>& changed) const {
    std::map<std::string, std::string> texts;
    const auto normal = [](const std::string& path) {
      return std::filesystem::path(path).lexically_normal().generic_string();
    };
    for (const ChangedFile& file : changed) {
      texts[normal(file.file)] = file.text;
    }
    return [texts, normal, reader = project_.reader](const std::string& path) {
      const auto found = texts.find(normal(path));
      return found != texts.end() ? found->second : reader(path);
    };
  }

  void add_translations(const IndexedName& name, Study& after, std::vector<ChangedFile>& changed) {
    std::vector<TextRenaming> graphs;
    for (const std::uint32_t root : roots_) {
      const Reading& before = study_.read(root);
      const Offers in_sight = before.names_in_sight(*before.unit_of(nullptr));
      const Offer* global = find_offer(in_sight, old_name_);
      graphs.emplace_back(before, after.read(after.open(study_.file(root).path).value()), old_name_,
                          wanted_.name,
                          global != nullptr && is_declared_at(name, global->declaration));
    }
    for (const std::string& path : project_.files) {
      const std::optional<std::uint32_t> file = study_.open(path);
      if (!file || changes_.contains(*file)) {
        continue;
      }
      const SourceFile& source = study_.file(*file);
      std::string text = source.text;
      for (const TextRenaming& graph : graphs) {
        text = graph.may_concern(text) ? graph.apply(path, text) : text;
      }
      if (text != source.text) {
        changed.push_back({source.path, byte_order_mark_of(source) + text});
      }
    }
  }

  void check_result(Study& after) {
    std::vector<std::uint32_t> roots;
    for (const std::uint32_t root : roots_) {
      roots.push_back(after.open(study_.file(root).path).value());
      refuse_new_errors(study_.read(root), after.read(roots.back()));
    }
    if (shape_of(make_index(after, roots), after) != shape_of(index_, study_)) {
      throw Refused{fmt::format(
          "Renaming '{}' to '{}' would change what some other text means, as when one name hides "
          "another. Choose another name.",
          old_name_, wanted_.name)};
    }
  }

  const Project& project_;
  const NewName& wanted_;
  Study study_;
  Users users_;
  std::vector<std::uint32_t> roots_;
  Index index_;
  std::string old_name_;
  /// By file, and then by offset.
  std::map<std::uint32_t, std::map<std::uint32_t, Change>> changes_;
};

}  // namespace
}  // namespace naming

Renaming rename(const Project& project, const Cursor& cursor, const NewName& wanted) {
  try {
    return {.files = naming::Renamer(project, wanted).rename_at(cursor)};
  } catch (naming::Refused& refused) {
    return {std::move(refused.reason), refused.is_for_saves};
  }
}

}  // namespace gsg::compiler
