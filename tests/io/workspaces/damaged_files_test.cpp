#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/analyses/decision_maps.h"
#include "core/base/random.h"
#include "core/io/tables/data_file.h"
#include "core/io/workspaces/lesson_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "tests/fuzz/bundles.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace bochner::test {

class DamagedFilesTest : public QObject {
  Q_OBJECT

  using Open = std::function<void(const std::string& bytes)>;
  using Change = std::function<QJsonValue(const QJsonValue&)>;

  /// Calls `visit` with a function that remakes the whole around another value, for each node. Of a
  /// list, only the first and last items are entered.
  static void forEachNode(const QJsonValue& node, const Change& whole,
                          const std::function<void(const QJsonValue&, const Change&)>& visit) {
    visit(node, whole);
    const QJsonObject object = node.toObject();
    for (const QString& key : object.keys()) {
      if (key == "provenance") continue;
      forEachNode(
          object[key],
          [&](const QJsonValue& value) {
            QJsonObject changed = object;
            changed.insert(key, value);
            return whole(changed);
          },
          visit);
    }
    const QJsonArray list = node.toArray();
    for (qsizetype i = 0; i < list.size(); i += std::max<qsizetype>(list.size() - 1, 1)) {
      forEachNode(
          list[i],
          [&](const QJsonValue& value) {
            QJsonArray changed = list;
            value.isUndefined() ? changed.removeAt(i) : changed.replace(i, value);
            return whole(changed);
          },
          visit);
    }
  }

  /// Any exception but Error fails the test, as a crash does.
  void replay(const Open& open, const std::string& bytes) {
    ++(messageOf<Error>([&] { open(bytes); }).isEmpty() ? opened_ : refused_);
  }

  /// Gives every node a value of a wrong type, and another that is picked at random.
  void damageJson(const std::string& text, const Open& open) {
    const std::vector<QJsonValue> wrong{
        QJsonValue::Undefined, QJsonValue::Null, -1, 0, 0.5, 3, 1e300, "", "exact",
        QJsonArray(),          QJsonArray{1, 0}};
    const auto change = [&](const QJsonValue& node, const Change& whole) {
      QJsonObject unknown = node.toObject();
      unknown["unknown"] = true;
      for (const QJsonValue& value : {QJsonValue(unknown), wrong[random_.below(std::ssize(wrong))]})
        replay(open,
               QJsonDocument(whole(value).toObject()).toJson(QJsonDocument::Compact).toStdString());
    };
    forEachNode(QJsonDocument::fromJson(text.c_str()).object(), std::identity(), change);
  }

  void damageBytes(const std::string& bytes, int times, const Open& open) {
    for (int trial = 0; trial < times && !bytes.empty(); ++trial) {
      std::string damaged = bytes;
      // Half of the damage is near the start, where the headers are.
      const Index at = random_.below(trial % 2 == 0 ? std::ssize(bytes)
                                                    : std::min<Index>(std::ssize(bytes), 160));
      damaged[at] = static_cast<char>(random_.bits());
      if (trial % 5 == 4) damaged.resize(at);
      replay(open, damaged);
    }
  }

  void damageBundle(const std::string& bytes, const BundleKind& kind,
                    const std::function<void(const Bundle&)>& read) {
    const ZipEntries entries = unpackZip(DataOrigin::memory("file", bytes), "file", Execution());
    for (const auto& entry : entries) {
      const Open open = [&](const std::string& content) {
        ZipEntries changed = entries;
        changed[entry.first] = content;
        read({changed, "file", kind});
      };
      if (entry.first == "manifest.json") damageJson(entry.second, open);
      damageBytes(entry.second, 10, open);
    }
    damageBytes(bytes, 20, [&](const std::string& zip) {
      read({DataOrigin::memory("file", zip), kind, Execution()});
    });
  }

  static std::string bytesIn(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
  }

  static Document withAFile() {
    return {readData({inMemory("a,c,y\n1,p,2.5\n2,q,3\n3,p,1\n4,q,7\n5,p,2\n"),
                      inMemory("a,c,y\n2,p,1\n")}),
            smallDocument().settings};
  }

  RandomStream random_{Purpose::Probe, 12};
  int opened_ = 0;
  int refused_ = 0;

 private slots:
  void cleanup() {
    QCOMPARE_GT(std::exchange(opened_, 0), 10);
    QCOMPARE_GT(std::exchange(refused_, 0), 100);
  }

  void models() {
    for (const QFileInfo& file : QDir(FIXTURES "saved").entryInfoList({"*.bochner-model"}))
      damageBundle(bytesIn(file.filePath()), kModelBundle,
                   [](const Bundle& bundle) { use(unpackModel(bundle)); });
    damageBundle(bytesIn(FIXTURES "saved/with-data/version-5.bochner-model"), kModelBundle,
                 [](const Bundle& bundle) { use(unpackModel(bundle)); });
  }

  void workspaces() {
    WorkspaceContents contents;
    contents.document = withAFile();
    Stages stages;
    contents.pins.push_back(
        {"pin", drawDecisionMaps({contents.document, {.slice = InputPair{}, .side = 8}}, stages,
                                 Execution())
                    .mapOf(exactMethod())
                    .value()});
    for (const std::string& bytes : {bytesIn(FIXTURES "saved/version-1.bochner"),
                                     bytesIn(FIXTURES "saved/with-data/8249325-tested.bochner"),
                                     packWorkspace(contents, "w.bochner")})
      damageBundle(bytes, kWorkspaceBundle, [](const Bundle& bundle) {
        use(unpackWorkspace(bundle, ".", {}, Execution()).contents);
      });
  }

  void lessons() {
    const Open open = [](const std::string& text) {
      readLesson(DataOrigin::memory("lesson", text));
    };
    LessonStep step{"Own data"};
    step.before.document = withAFile();
    for (const std::string& text : {*lessonNamed("fitting").bytes, *lessonNamed("scale").bytes,
                                    packLesson({"Mine", {step}})}) {
      damageJson(text, open);
      damageBytes(text, 100, open);
    }
  }
};

BOCHNER_SUITE(DamagedFilesTest)

}  // namespace bochner::test

#include "damaged_files_test.moc"
