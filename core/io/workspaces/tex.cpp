#include "core/io/workspaces/tex.h"

#include <QRegularExpression>
#include <map>

namespace bochner {
namespace {

using TexKind = TexNode::Kind;

/// Each entry is a command's name and, after a colon if it differs, the text that it gives.
const std::map<QString, TexNode>& texSymbols() {
  static const std::map<QString, TexNode> all = [] {
    std::map<QString, TexNode> symbols;
    const auto add = [&](TexKind kind, const QString& entries) {
      for (const QString& entry : entries.split(' '))
        symbols[entry.section(':', 0, 0)] = {kind, entry.section(':', -1)};
    };
    add(TexKind::Variable,
        "alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ "
        "iota:ι "
        "kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ varrho:ϱ sigma:σ tau:τ upsilon:υ phi:ϕ "
        "varphi:φ chi:χ "
        "psi:ψ omega:ω");
    add(TexKind::Upright,
        "Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω ell:ℓ "
        "infty:∞ partial:∂ nabla:∇ top:⊤ prime:′ ldots:… dots:… cdots:⋯ forall:∀ exists:∃ |:‖ "
        "Vert:‖ "
        "lVert:‖ rVert:‖ vert:| lvert:| rvert:| langle:⟨ rangle:⟩ lfloor:⌊ rfloor:⌋ lceil:⌈ "
        "rceil:⌉ "
        "{ } % $ # & _ log ln exp cos sin tan tanh arccos max min arg argmin argmax det dim lim "
        "sup inf "
        "sign tr Pr ,:\u2009 ;:\u2005 quad:\u2003 qquad:\u2003\u2003");
    add(TexKind::Operator,
        "cdot:· times:× pm:± mp:∓ circ:∘ ast:∗ le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ approx:≈ sim:∼ "
        "simeq:≃ equiv:≡ propto:∝ ll:≪ gg:≫ in:∈ notin:∉ subset:⊂ subseteq:⊆ to:→ rightarrow:→ "
        "leftarrow:← gets:← mapsto:↦ Rightarrow:⇒ iff:⇔ mid:| otimes:⊗ odot:⊙ succeq:⪰ perp:⊥");
    add(TexKind::Large, "sum:∑ prod:∏ int:∫");
    add(TexKind::Row,
        "!: displaystyle: textstyle: limits: nolimits: big: Big: bigg: bigl: bigr: Bigl: Bigr:");
    symbols[" "] = symbols[":"] = {TexKind::Upright, " "};
    return symbols;
  }();
  return all;
}

void restyle(TexNode& node, const QString& style) {
  for (TexNode& part : node.parts) restyle(part, style);
  node.bold |= style == "mathbf" || style == "boldsymbol" || style == "bm";
  if (node.kind != TexKind::Variable || style == "boldsymbol" || style == "bm" || style == "mathit")
    return;
  node.kind = TexKind::Upright;
  const QString plain = style == "mathbb" ? "CEINPQRZ" : style == "mathcal" ? "BEFHLMR" : "";
  const QStringList special =
      QString(style == "mathbb" ? "ℂ 𝔼 𝕀 ℕ ℙ ℚ ℝ ℤ" : "ℬ ℰ ℱ ℋ ℒ ℳ ℛ").split(' ');
  if (plain.contains(node.text))
    node.text = special[plain.indexOf(node.text)];
  else if (style == "mathcal")
    node.kind = TexKind::Variable;
}

class TexParser {
 public:
  explicit TexParser(QString source) : source_(std::move(source)) {}

  TexNode whole() {
    TexNode all = row();
    // What stops a row at the top has nothing to close.
    while (at_ < source_.size()) {
      all.parts.push_back(
          {TexKind::Unknown, take("\\right") ? "\\right" : QString(source_[at_++])});
      all.parts.push_back(row());
    }
    return all;
  }

 private:
  static constexpr int kDeepest = 30;

  bool isNext(const QString& text) {
    while (at_ < source_.size() &&
           (source_[at_] == ' ' || source_[at_] == '\n' || source_[at_] == QChar::Nbsp))
      ++at_;
    return QStringView(source_).sliced(at_).startsWith(text);
  }

  bool take(const QString& text) {
    if (!isNext(text)) return false;
    at_ += text.size();
    return true;
  }

  bool isAtRowEnd() {
    return isNext("}") || at_ == source_.size() || (isNext("\\right") && !isNext("\\rightarrow"));
  }

  TexNode row(const QString& end = "}") {
    TexNode all;
    while (!isAtRowEnd() && !isNext(end)) {
      TexNode next = withScripts(isNext("_") || isNext("^") ? TexNode() : atom());
      // A sign with nothing to its left, as in −x, has no room around it.
      const bool leads = all.parts.empty() || all.parts.back().kind == TexKind::Operator ||
                         QStringList{"(", "[", ","}.contains(all.parts.back().text);
      if (leads && next.kind == TexKind::Operator && QString("−+±").contains(next.text))
        next.kind = TexKind::Upright;
      all.parts.push_back(std::move(next));
    }
    return all;
  }

  TexNode withScripts(TexNode base) {
    if (!isNext("_") && !isNext("^")) return base;
    TexNode scripted{TexKind::Scripts, {}, {std::move(base), {}, {}}};
    while (isNext("_") || isNext("^")) {
      TexNode& script = scripted.parts[source_[at_++] == '_' ? 1 : 2];
      script.parts.push_back(atom());
    }
    return scripted;
  }

  TexNode atom() {
    if (isAtRowEnd()) return {TexKind::Unknown, "{}"};
    if (depth_ == kDeepest)
      return {TexKind::Unknown, source_.mid(std::exchange(at_, source_.size()), 10)};
    ++depth_;
    TexNode found = take("{") ? group("{", "}") : take("\\") ? command() : character();
    --depth_;
    return found;
  }

  TexNode group(const QString& opening, const QString& closing) {
    TexNode content = row(closing);
    if (!take(closing)) content.parts.insert(content.parts.begin(), {TexKind::Unknown, opening});
    return content;
  }

  TexNode character() {
    const qsizetype length = source_[at_].isHighSurrogate() ? 2 : 1;
    const QString text =
        source_.mid(std::exchange(at_, std::min(at_ + length, source_.size())), length);
    // JSON reads \f, \t, \b and \r as control characters, unless the backslash is doubled.
    if (const qsizetype escape = QString("\f\t\b\r").indexOf(text); escape >= 0)
      return {TexKind::Unknown, QString("\\") + "ftbr"[escape] + " (double the backslash in JSON)"};
    if (text == "-") return {TexKind::Operator, "−"};
    if (text == "'") return {TexKind::Upright, "′"};
    if (text == "~") return {TexKind::Upright, " "};
    if (QString("+=<>−×·≈≤≥→").contains(text)) return {TexKind::Operator, text};
    return {text == "&"          ? TexKind::Unknown
            : text[0].isLetter() ? TexKind::Variable
                                 : TexKind::Upright,
            text};
  }

  TexNode command() {
    const qsizetype begin = at_;
    while (at_ < source_.size() && source_[at_].isLetter()) ++at_;
    if (at_ == begin && at_ < source_.size()) ++at_;
    const QString name = source_.mid(begin, at_ - begin);
    if (const auto symbol = texSymbols().find(name); symbol != texSymbols().end())
      return symbol->second;
    if (name == "frac" || name == "dfrac" || name == "tfrac")
      return {TexKind::Fraction, {}, {atom(), atom()}};
    if (name == "sqrt") {
      const TexNode index = take("[") ? group("[", "]") : TexNode();
      return {TexKind::Root, {}, {atom(), index}};
    }
    if (name == "left") return fenced();
    if (name == "norm")
      return {TexKind::Fenced, {}, {{TexKind::Upright, "‖"}, atom(), {TexKind::Upright, "‖"}}};
    static const std::map<QString, QString> accents{{"hat", "^"}, {"widehat", "^"},  {"tilde", "~"},
                                                    {"bar", "¯"}, {"overline", "¯"}, {"vec", "→"}};
    if (accents.contains(name)) return {TexKind::Accent, accents.at(name), {atom()}};
    if ((name == "text" || name == "operatorname") && isNext("{") &&
        source_.indexOf('}', at_) > 0) {
      const qsizetype open = std::exchange(at_, source_.indexOf('}', at_) + 1);
      return {TexKind::Upright, source_.mid(open + 1, at_ - open - 2)};
    }
    if (!QString("mathrm mathsf mathbf mathit mathbb mathcal boldsymbol bm")
             .split(' ')
             .contains(name))
      return {TexKind::Unknown, '\\' + name, {{TexKind::Upright, groupsAsTyped()}}};
    TexNode styled = atom();
    restyle(styled, name);
    return styled;
  }

  /// The braces that follow an unknown command, with their content.
  QString groupsAsTyped() {
    const qsizetype begin = at_;
    for (int open = 0; at_ < source_.size() && (open > 0 || source_[at_] == '{'); ++at_)
      open += source_[at_] == '{' ? 1 : source_[at_] == '}' ? -1 : 0;
    return source_.mid(begin, at_ - begin);
  }

  TexNode fenced() {
    const auto bracket = [this] { return take(".") ? TexNode() : atom(); };
    TexNode found{TexKind::Fenced, {}, {bracket(), row()}};
    found.parts.push_back(take("\\right") ? bracket() : TexNode{TexKind::Unknown, "\\left"});
    return found;
  }

  QString source_;
  qsizetype at_ = 0;
  int depth_ = 0;
};

void gatherUnknown(const TexNode& node, QStringList& found) {
  if (node.kind == TexKind::Unknown && !found.contains(node.text)) found << node.text;
  for (const TexNode& part : node.parts) gatherUnknown(part, found);
}

}  // namespace

TexNode parseTex(const QString& source) {
  return TexParser(source).whole();
}

QString plainTextOf(const TexNode& formula) {
  const auto part = [&](std::size_t k, const QString& before = {}) {
    static const QRegularExpression simple(R"(^(.|[\d.]+)$)");
    const QString text = plainTextOf(formula.parts[k]);
    return text.isEmpty() ? text
                          : before + (simple.match(text).hasMatch() ? text : '(' + text + ')');
  };
  if (formula.kind == TexKind::Operator) return ' ' + formula.text + ' ';
  if (formula.kind == TexKind::Scripts)
    return plainTextOf(formula.parts[0]) + part(1, "_") + part(2, "^");
  if (formula.kind == TexKind::Fraction) return part(0) + '/' + part(1);
  if (formula.kind == TexKind::Root) return part(1) + "√" + part(0);
  if (formula.kind == TexKind::Accent)
    return part(0) + u"\u0302\u0303\u0304\u20d7"[QString("^~¯→").indexOf(formula.text)];
  QString text = formula.text;
  for (const TexNode& each : formula.parts) text += plainTextOf(each);
  return text;
}

std::vector<TextStretch> splitAtFormulas(const QString& text) {
  static const QRegularExpression pattern(
      // Code and escapes come first, then the two forms of display, and then the inline forms. A
      // formula with spaces inside its dollar signs must hold a command or a script.
      R"(\\[\\$]|`[^`]*`|\$\$((?:\\.|[^$\\])+)\$\$|\\\[([^\n]*?[\\^_=][^\n]*?)\\\]|\\\((.+?)\\\))"
      R"(|\$(?![ \n])((?:\\.|[^$\\])+)(?<![ \n])\$(?!\d)|\$( [^$\n]*[\\^_][^$\n]* )\$(?!\d))");
  std::vector<TextStretch> stretches;
  qsizetype done = 0;
  for (const QRegularExpressionMatch& found : pattern.globalMatch(text)) {
    const int group = found.lastCapturedIndex();
    if (group == 0) continue;
    stretches.push_back({TextStretch::Kind::Words, text.mid(done, found.capturedStart() - done)});
    stretches.push_back({group <= 2 ? TextStretch::Kind::Display : TextStretch::Kind::Inline,
                         found.captured(group)});
    done = found.capturedEnd();
  }
  stretches.push_back({TextStretch::Kind::Words, text.mid(done)});
  return stretches;
}

QString withPlainFormulas(const QString& text) {
  QString plain;
  for (TextStretch stretch : splitAtFormulas(text))
    plain += stretch.kind == TextStretch::Kind::Words ? stretch.text.replace("\\$", "$")
                                                      : plainTextOf(parseTex(stretch.text));
  return plain;
}

QStringList unknownTexIn(const QString& text) {
  QStringList found;
  for (const TextStretch& stretch : splitAtFormulas(text)) {
    if (stretch.kind != TextStretch::Kind::Words) gatherUnknown(parseTex(stretch.text), found);
  }
  return found;
}

}  // namespace bochner
