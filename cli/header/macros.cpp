#include "cli/header/macros.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace gsg::cli::header {
namespace {

/// Names in capitals are not here, since they always get `_`. Nor are those that windows.h only
/// renames, such as PlaySound: they work, as the game's code is renamed in the same way.
constexpr std::string_view macro_words =
    // Xlib, without the compounds that only X has a use for.
    " Above AllPlanes AllTemporary AlreadyGrabbed Always AnyButton AnyKey AnyModifier BadAccess"
    " BadColor BadCursor BadFont BadLength BadMatch BadName BadRequest BadValue BadWindow Below "
    "Bool"
    " Button1 Button2 Button3 Button4 Button5 ButtonPress ButtonRelease CenterGravity ClientMessage"
    " Complex ControlMask Convex CreateNotify CurrentTime CursorShape DestroyAll DestroyNotify"
    " DirectColor DisableAccess EnableAccess EnterNotify Expose False FillSolid FillTiled FocusIn"
    " FocusOut FontChange GenericEvent GrabFrozen GrabSuccess GrayScale IconicState InputFocus"
    " InputOnly InputOutput IsViewable KeyPress KeyRelease LeaveNotify LineSolid LockMask"
    " MotionNotify NoSymbol NoValue Nonconvex None NormalState NotUseful Opposite ParentRelative"
    " PlaceOnBottom PlaceOnTop SelectionClear ShiftMask StaticColor StaticGravity Status Success"
    " TileShape True TrueColor Unsorted"
    // Unreal and Apple's AssertMacros.h.
    " check checkCode checkf checkNoEntry checkSlow ensure ensureAlways ensureMsgf require"
    " unimplemented verify verifyf verifySlow"
    // windows.h.
    " GetCurrentTime Yield cdecl hyper max min pascal"
    // Qt.
    " emit foreach forever signals slots ";

bool is_macro_word(std::string_view word) {
  return macro_words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool can_be_in_identifier(char letter) {
  return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

}  // namespace

std::vector<std::string> second_spellings(const std::vector<std::string>& words) {
  const std::set<std::string_view> taken(words.begin(), words.end());
  std::vector<std::string> seconds;
  for (const std::string& word : words) {
    std::string second = is_macro_word(word) ? word + '_' : "";
    for (int number = 2; taken.contains(second); ++number) {
      second = fmt::format("{}_{}", word, number);
    }
    seconds.push_back(second);
  }
  return seconds;
}

std::string with_macros_hidden(std::string_view code) {
  std::set<std::string_view> named;
  for (auto start = code.begin(); start != code.end();) {
    const auto end = std::find_if_not(start, code.end(), can_be_in_identifier);
    if (const std::string_view word(start, end); is_macro_word(word)) {
      named.insert(word);
    }
    start = std::find_if(end, code.end(), can_be_in_identifier);
  }
  std::string before;
  std::string after;
  for (const std::string_view word : named) {
    before += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", word);
    after += fmt::format("#pragma pop_macro(\"{}\")\n", word);
  }
  return named.empty() ? std::string(code) : fmt::format("{}\n{}\n{}", before, code, after);
}

}  // namespace gsg::cli::header
