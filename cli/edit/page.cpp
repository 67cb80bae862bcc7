#include "cli/edit/page.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "gsg/sources.hpp"

namespace gsg::cli::edit {
namespace {

constexpr std::string_view page_template = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="gsgc">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline';
               img-src data:; font-src data:; worker-src blob:; connect-src {connect};
               base-uri 'none'; form-action 'none'">
<title>gsgc</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<div id="root"></div>
{snapshot}<script nonce="{nonce}">{script}</script>
</body>
</html>
)";

const char* bundle_folder() {
  const char* folder = std::getenv("GSG_EDITOR_PAGE");
  return folder != nullptr && *folder != '\0' ? folder : nullptr;
}

/// Compilers limit the length of a string literal, so each file is built in as many.
std::string join_pieces(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) {
    text += piece;
  }
  return text;
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view with) {
  std::string replaced;
  for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    replaced.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + old.size());
  }
  return replaced.append(text);
}

std::string fill_page(const PageBundle& bundle, std::string_view nonce, std::string_view connect,
                      std::string_view snapshot) {
  // The bundler has escaped whatever could end the script's element.
  return fmt::format(page_template, fmt::arg("nonce", nonce), fmt::arg("connect", connect),
                     fmt::arg("style", bundle.style), fmt::arg("snapshot", snapshot),
                     fmt::arg("script", bundle.script));
}

}  // namespace

std::optional<PageBundle> find_page_bundle(const std::filesystem::path& working_folder) {
  PageBundle bundle;
  if (const char* folder = bundle_folder()) {
    const auto read = [&](const char* name) {
      return compiler::read_from_disk((working_folder / folder / name).string()).value_or("");
    };
    bundle = {read("editor.js"), read("editor.css")};
  } else {
    // The build writes this file, which sets the members of `bundle` unless there is no npm.
#include "page_bundle.inc"
  }
  return bundle.script.empty() ? std::nullopt : std::optional(std::move(bundle));
}

std::string why_no_page() {
  if (const char* folder = bundle_folder()) {
    return fmt::format("GSG_EDITOR_PAGE names '{}', which holds no editor.js", folder);
  }
  return "this gsgc was built without the editor's page; install Node.js and npm, and build it "
         "again with GSG_BUILD_PAGE on";
}

std::string served_page(const PageBundle& bundle, std::string_view nonce) {
  return fill_page(bundle, nonce, "'self'", "");
}

std::string snapshot_page(const PageBundle& bundle, std::string_view snapshot) {
  // With no `<` left in it, users' text can't end its element or start a comment.
  const std::string element =
      fmt::format("<script id=\"snapshot\" type=\"application/json\">{}</script>\n",
                  replace_all(snapshot, "<", "\\u003c"));
  // The same graph must give the same page, so the nonce is a digest and not random.
  return fill_page(bundle, fmt::format("{:016x}", std::hash<std::string_view>()(snapshot)),
                   "'none'", element);
}

}  // namespace gsg::cli::edit
