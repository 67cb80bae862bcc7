#pragma once

// The editor's page as one HTML document, which loads nothing else.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gsg::cli::edit {

/// What `npm run build` makes of the folder `page`.
struct PageBundle {
  std::string script;
  std::string style;
};

/// The one in the folder that GSG_EDITOR_PAGE names, or without that variable, the one that was
/// built in. Gives nothing if there is none, and `why_no_page` then says what to do. A relative
/// path in the variable counts from `working_folder`.
std::optional<PageBundle> find_page_bundle(const std::filesystem::path& working_folder = ".");
std::string why_no_page();

/// The page that asks a server for its files. Only a script with the random `nonce` can run in it.
std::string served_page(const PageBundle& bundle, std::string_view nonce);
/// The read-only page, which holds the `Snapshot` of protocol/files.ts and can reach no server.
std::string snapshot_page(const PageBundle& bundle, std::string_view snapshot);

}  // namespace gsg::cli::edit
