#include "core/io/workspaces/tex.h"

#include "core/base/random.h"
#include "core/io/workspaces/lesson_file.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace bochner::test {

class TexTest : public QObject {
  Q_OBJECT

  static Lesson lessonOf(int version, const std::string& step) {
    return readLesson(
        DataOrigin::memory("mine", R"({"format": "bochner-lesson", "title": "t", "version": )" +
                                       std::to_string(version) + R"(, "steps": [)" + step + "]}"));
  }

 private slots:
  void theSubsetIsSet() {
    for (const auto& [source, plain] : std::vector<std::pair<const char*, const char*>>{
             {R"($\lambda \|w\|^2$)", "λ‖w‖^2"},
             {R"(\(\alpha\), $ x^2 $, but $ 5 or $ 6)", "α, x^2, but $ 5 or $ 6"},
             {R"($\frac{1}{\sqrt{D}}$ and $\frac12$)", "1/(√D) and 1/2"},
             {R"($$\sum_{i=1}^n \alpha_i k(x_i, -x)$$)", "∑_(i = 1)^nα_ik(x_i,−x)"},
             {R"($\left\lVert x \right\rVert \to \mathbb{R}$)", "‖x‖ → ℝ"},
             {R"($\text{if } y \ge 0$)", "if y ≥ 0"}}) {
      QCOMPARE(withPlainFormulas(source), plain);
      QCOMPARE(unknownTexIn(source), QStringList());
    }
  }

  void pricesAndCodeAreNoFormulas() {
    for (const char* text :
         {"It costs $5, or $10 with tax.", "From $3-$4.", "Type `$a$`.", "A lone $."})
      QCOMPARE(withPlainFormulas(text), text);
    QCOMPARE(withPlainFormulas(R"(\$x\$)"), "$x$");
  }

  void whatIsOutsideTheSubsetIsNamed() {
    QCOMPARE(withPlainFormulas(R"($\binom{n}{2}$)"), R"(\binom{n}{2})");
    QCOMPARE(unknownTexIn(R"($\begin{matrix} a & b \end{matrix}$ $\frac{a$)"),
             (QStringList{"\\begin", "&", "\\end", "{", "{}"}));
    VERIFY_CONTAINS(
        toQt(texProblemOf(lessonOf(4, R"({"title": "a", "text": "$\frac12$"})").steps[0])),
        "double the backslash");
  }

  void anyTextIsParsed() {
    const QStringList pieces =
        QString(R"({ } ^ _ \frac \sqrt [ ] \left \right \ x \text \hat \mathbb . 𝔼)").split(' ');
    RandomStream random(Purpose::Probe, 1);
    for (int trial = 0; trial < 2000; ++trial) {
      QString source = "y";
      for (Index k = random.below(12); k > 0; --k) source += pieces[random.below(pieces.size())];
      VERIFY_CONTAINS(plainTextOf(parseTex(source)), "y");
    }
    QVERIFY(!unknownTexIn('$' + QString(5000, '{') + "x$").isEmpty());
  }

  void anOlderLessonKeepsItsDollarSigns() {
    const std::string step = R"({"title": "a", "text": "$x$"})";
    QVERIFY(lessonOf(4, step).tex && lessonOf(2, R"({"title": "a"})").tex);
    QVERIFY(!readLesson(DataOrigin::memory("again", packLesson(lessonOf(2, step)))).tex);
  }

  void aNumberIsReadAsStudentsTypeIt() {
    const NumberQuestion question =
        lessonOf(4, R"({"title": "a", "number": {"value": 0.3, "tolerance": 0.1}})")
            .steps[0]
            .number.value();
    for (const char* right : {"0.3", "0.4", ".2", "0,35", "3e-1", " 0.3 %", "30%"})
      QCOMPARE(question.accepts(right), true);
    QCOMPARE(question.accepts("0.41"), false);
    QCOMPARE(question.accepts("a third"), std::nullopt);
    QCOMPARE(NumberQuestion{1.25}.accepts("1,250"), true);
    QCOMPARE(NumberQuestion{640'000}.accepts("640,000"), true);
  }
};

BOCHNER_SUITE(TexTest)

}  // namespace bochner::test

#include "tex_test.moc"
