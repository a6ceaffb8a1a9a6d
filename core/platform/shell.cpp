#include "core/platform/shell.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

namespace bochner::platform {
namespace {

enum class Medium { Screen, Print };

struct Character {
  /// The code of a byte that is not part of valid UTF-8.
  static constexpr char32_t kInvalid = 0;

  std::string_view bytes;
  char32_t code = kInvalid;
  bool needsEscape = false;
};

Character firstCharacterOf(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return {text.substr(0, 1), lead};
  const Character invalid{text.substr(0, 1)};
  if (size == 1 || size > 4 || size > text.size()) return invalid;
  char32_t code = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return invalid;
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> kLeastCode{0, 0, 0x80, 0x800, 0x10000};
  if (code < kLeastCode.at(size) || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
    return invalid;
  return {text.substr(0, size), code};
}

/// ASCII, and the Latin, Greek and Cyrillic letters that every common fixed-width font has.
bool survivesPrinting(char32_t code) {
  return code < 0x7F || (code >= 0xC0 && code < 0x17F) ||
         (code >= 0x391 && code <= 0x3C9 && code != 0x3A2) || (code >= 0x400 && code < 0x460);
}

std::vector<Character> charactersOf(std::string_view word, Medium medium) {
  std::vector<Character> characters;
  while (!word.empty()) {
    Character next = firstCharacterOf(word);
    const bool control = next.code < ' ' || (next.code >= 0x7F && next.code < 0xA0);
    // PDF readers copy a run of spaces as one space.
    const bool secondSpace =
        next.code == ' ' && !characters.empty() && characters.back().code == ' ';
    next.needsEscape =
        control || (medium == Medium::Print && (secondSpace || !survivesPrinting(next.code)));
    characters.push_back(next);
    word.remove_prefix(next.bytes.size());
  }
  return characters;
}

/// A word in quotation marks. It may be cut between any two units, if each piece is quoted again.
struct QuotedWord {
  std::string opening;
  std::string closing;
  std::vector<std::string> units{};
};

QuotedWord quotedForPosix(const std::vector<Character>& characters) {
  const bool escapes = std::ranges::any_of(characters, &Character::needsEscape);
  QuotedWord word{escapes ? "$'" : "'", "'"};
  for (const Character& character : characters) {
    std::string& unit = word.units.emplace_back();
    if (character.needsEscape) {
      for (const unsigned char byte : character.bytes) {
        unit += '\\';
        for (const int shift : {6, 3, 0}) unit += static_cast<char>('0' + (byte >> shift & 7));
      }
    } else if (character.code == '\'') {
      unit = escapes ? R"(\')" : R"('\'')";
    } else {
      unit = escapes && character.code == '\\' ? R"(\\)" : character.bytes;
    }
  }
  return word;
}

/// Windows PowerShell 5 has no escape for a code point, so each UTF-16 unit is an expression.
std::string powerShellEscape(char32_t code) {
  const auto unit = [](char32_t value) { return "$([char]" + std::to_string(value) + ")"; };
  if (code == ' ') return "` ";
  if (code == Character::kInvalid) return unit(U'\uFFFD');
  if (code < 0x10000) return unit(code);
  return unit(0xD800 + ((code - 0x10000) >> 10)) + unit(0xDC00 + (code & 0x3FF));
}

/// Double quotation marks also quote in cmd.exe, where single ones would let & start a command.
QuotedWord quotedForPowerShell(const std::vector<Character>& characters) {
  // PowerShell ends a string at a typographic quotation mark too.
  constexpr std::u32string_view kSpecial = U"$`\u201C\u201D\u201E";
  QuotedWord word{"\"", "\""};
  int percents = 0;
  for (const Character& character : characters) {
    // A backtick before the second sign stops cmd.exe from expanding %NAME%.
    const bool special = kSpecial.find(character.code) != std::u32string_view::npos ||
                         (character.code == '%' && ++percents > 1);
    word.units.push_back(character.needsEscape ? powerShellEscape(character.code)
                         : character.code == '"'
                             ? "\"\""
                             : (special ? "`" : "") + std::string(character.bytes));
  }
  return word;
}

bool needsQuotes(const std::string& word, Shell shell) {
  const std::string plain =
      std::string("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:+=-") +
      (shell == Shell::Posix ? ",@" : "");
  if (word.empty() || word.find_first_not_of(plain) != std::string::npos) return true;
  // Zsh expands =name, and PowerShell cuts -name at a full stop or a colon.
  return shell == Shell::Posix ? word[0] == '='
                               : word[0] == '-' && word.find_first_of(".:") != std::string::npos;
}

/// The word in quoted pieces of at most `room` bytes each.
std::vector<std::string> quotedPieces(const std::string& word, Shell shell, Medium medium,
                                      std::size_t room = std::string::npos) {
  if (!needsQuotes(word, shell) && word.size() <= room) return {word};
  const std::vector<Character> characters = charactersOf(word, medium);
  const QuotedWord quoted =
      shell == Shell::Posix ? quotedForPosix(characters) : quotedForPowerShell(characters);
  std::vector<std::string> pieces{quoted.opening};
  for (const std::string& unit : quoted.units) {
    if (pieces.back().size() + unit.size() + quoted.closing.size() > room)
      pieces.push_back(quoted.opening);
    pieces.back() += unit;
  }
  for (std::string& piece : pieces) piece += quoted.closing;
  return pieces;
}

/// The lines of one word, which a POSIX shell joins at a backslash and PowerShell adds together.
std::vector<std::string> printedWord(const std::string& word, Shell shell, std::size_t columns) {
  constexpr std::size_t kJoiningColumns = 4;
  std::vector<std::string> lines =
      quotedPieces(word, shell, Medium::Print, columns - kJoiningColumns);
  for (std::size_t i = 0; i + 1 < lines.size(); ++i)
    lines[i] += shell == Shell::Posix ? "\\" : " +";
  if (lines.size() > 1 && shell == Shell::PowerShell) {
    lines.front().insert(0, "(");
    lines.back() += ')';
  }
  return lines;
}

}  // namespace

std::string quotedForShell(const std::string& word, Shell shell) {
  return quotedPieces(word, shell, Medium::Screen).front();
}

std::string commandLine(const std::vector<std::string>& words, Shell shell) {
  std::string line;
  for (const std::string& word : words)
    line.append(line.empty() ? "" : " ").append(quotedForShell(word, shell));
  return line;
}

std::vector<std::string> printedCommand(const std::vector<std::string>& words, std::size_t columns,
                                        Shell shell) {
  const std::string continuation = shell == Shell::Posix ? " \\" : " `";
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::vector<std::string> word = printedWord(words[i], shell, columns);
    std::size_t width = word.front().size();
    // A flag stays on the same line as its value.
    if (words[i].starts_with("--") && i + 1 < words.size() && !words[i + 1].starts_with("--"))
      width += 1 + printedWord(words[i + 1], shell, columns).front().size();
    const bool fits = !lines.empty() && word.size() == 1 &&
                      lines.back().size() + 1 + width + continuation.size() <= columns;
    if (fits) {
      lines.back() += ' ' + word.front();
      continue;
    }
    if (!lines.empty()) lines.back() += continuation;
    lines.insert(lines.end(), word.begin(), word.end());
  }
  return lines;
}

}  // namespace bochner::platform
