#include "compiler/ide/names/index.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/ide/names/walker.hpp"

namespace gsg::compiler::naming {
namespace {

class Indexer {
 public:
  explicit Indexer(Study& study) : study_(&study) {}

  void add_root(std::uint32_t file) {
    const Reading& reading = study_->read(file);
    add_checked_names(reading);
    Walker walker(*study_, reading);
    const auto on_key = [&](const Slot& slot, const Tree& /*mapping*/, const Entry& entry,
                            const Offer* known) {
      if (known != nullptr) {
        add_use(*known, entry.key_span, entry.key);
      } else {
        const bool is_quoted = entry.key_span.length != entry.key.size();
        const Tree key{Tree::Kind::Scalar, is_quoted, entry.key_span, entry.key};
        add_words(walker, rule_of(slot).names, slot, key);
      }
    };
    walker.walk({on_key, [&](const Slot& slot, const Tree& scalar) {
                   add_words(walker, rule_of(slot).words, slot, scalar);
                 }});
    index_.files_of_roots[file] = walker.files();
    join_world(walker.cast());
  }

  Index finish() {
    std::map<Spot, IndexedName> by_leader;
    for (auto& [spot, place] : places_) {
      IndexedName& name = by_leader[leader_of(spot)];
      name.places.push_back(place.span);
      if (place.declared) {
        name.declarations.push_back(std::move(*place.declared));
      }
    }
    for (auto& [leader, name] : by_leader) {
      index_.names.push_back(std::move(name));
    }
    std::ranges::sort(index_.names, {},
                      [](const IndexedName& name) { return spot_of(name.first().declaration); });
    return std::move(index_);
  }

 private:
  /// The places of one name form a tree, whose root leads to itself.
  struct Place {
    Span span;
    Spot leader;
    std::optional<Offer> declared;
    /// It is described by an analysis that declares it, and not only by one that uses it.
    bool is_described = false;
  };

  Place& place_at(Span span) {
    return places_.try_emplace(spot_of(span), Place{span, spot_of(span)}).first->second;
  }

  Spot leader_of(Spot spot) {
    while (places_.at(spot).leader != spot) {
      Spot& leader = places_.at(spot).leader;
      spot = leader = places_.at(leader).leader;
    }
    return spot;
  }

  void join(const Offer& offer, Span use) {
    if (offer.declaration.length == 0 || use.length == 0) {
      return;
    }
    if (Place& declaration = place_at(offer.declaration); !declaration.declared) {
      declaration.declared = offer;
    }
    place_at(use);
    places_.at(leader_of(spot_of(use))).leader = leader_of(spot_of(offer.declaration));
  }

  void add_use(const Offer& offer, Span around, std::string_view name) {
    join(offer, checking::spelt_within(study_->sources(), around, name));
  }

  void add_checked_names(const Reading& reading) {
    for (const Offer& offer : reading.declared) {
      Place& place = place_at(offer.declaration);
      if (!std::exchange(place.is_described, true)) {
        place.declared = offer;
      }
      // The saves of one graph may hold a system's name, though those of another don't.
      place.declared->saved = std::max(place.declared->saved, offer.saved);
    }
    for (const checking::NameUse& name : reading.analysis.name_uses) {
      join({.kind = name.kind, .declaration = name.declaration}, name.use);
    }
    for (NodeId id = 0; id < reading.analysis.drafts.size(); ++id) {
      const checking::Draft& draft = reading.analysis.drafts[id];
      const Node& node = reading.program().nodes[id];
      if (node.kind == NodeKind::OnEvent && node.event != none &&
          draft.tree->find("Event") == nullptr) {
        const Offer event = event_offer(reading, reading.program().events[node.event]);
        const Span id_span = checking::spelt_within(study_->sources(), node.span, event.name);
        index_.implied_events.push_back({id_span, event.declaration});
      }
    }
  }

  /// Adds the offers whose names are the part of the scalar from `start` to `end`.
  void add_part(Walker& walker, Words words, const Slot& slot, const Tree& scalar,
                std::pair<std::size_t, std::size_t> part) {
    const auto [start, end] = part;
    const std::string_view name = std::string_view(scalar.text).substr(start, end - start);
    for (const Offer& offer : walker.look_up(words, slot, name)) {
      const std::string_view own = study_->text_at(offer.declaration);
      const std::size_t at = name.rfind(own);
      if (!own.empty() && at != std::string_view::npos) {
        add_use(offer, span_within(study_->sources(), scalar, start + at, own.size()), own);
      }
    }
  }

  void add_words(Walker& walker, Words words, const Slot& slot, const Tree& scalar) {
    const std::string& text = scalar.text;
    if (words == Words::None) {
      return;
    }
    // A type such as `map<Mood, Stack>` has several names, and `blink/count` begins with one.
    const bool is_type = words == Words::Types;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (is_type && std::string_view("<>, ").find(text[at]) != std::string_view::npos) {
        add_part(walker, words, slot, scalar, {std::exchange(start, at + 1), at});
      } else if (separators.find(text[at]) != std::string_view::npos) {
        add_part(walker, words, slot, scalar, {0, at + 1});
      }
    }
    add_part(walker, words, slot, scalar, {start, text.size()});
  }

  void join_world(const Cast& cast) {
    std::map<std::string_view, const Offer*> first;
    for (std::size_t index = 0; cast.programs.size() > 1 && index < cast.programs.size(); ++index) {
      for (const Offer& offer : cast.programs[index]->declared) {
        if (!offer.world_name.empty()) {
          join(offer, offer.declaration);
          join(*first.emplace(offer.world_name, &offer).first->second, offer.declaration);
        }
      }
    }
  }

  Study* study_;
  std::map<Spot, Place> places_;
  Index index_;
};

}  // namespace

const IndexedName* Index::find(std::uint32_t file, std::uint32_t offset, Span* place) const {
  const IndexedName* found = nullptr;
  Span shortest{.length = none};
  for (const IndexedName& name : names) {
    for (const Span span : name.places) {
      const bool is_around = span.offset <= offset && offset <= span.offset + span.length;
      // The event `done.state.Run` has the state's name within its own.
      if (span.file == file && is_around && span.length < shortest.length) {
        found = &name;
        shortest = span;
      }
    }
  }
  if (place != nullptr) {
    *place = shortest;
  }
  return found;
}

Index make_index(Study& study, const std::vector<std::uint32_t>& roots) {
  Indexer indexer(study);
  for (const std::uint32_t root : roots) {
    indexer.add_root(root);
  }
  return indexer.finish();
}

}  // namespace gsg::compiler::naming
