#include "core/io/workspaces/link.h"

#include <QByteArray>
#include <QJsonDocument>
#include <QUrlQuery>

#include <zlib.h>

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/workspaces/slide_json.h"

namespace bochner {
namespace {

constexpr int kLinkVersion = 1;
constexpr uLongf kMostUnpackedBytes = 3'000'000;
constexpr auto kBase64 = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

bool isPublic(const DataSource& source) {
  if (source.testDataset) return false;
  if (source.import()) return findBundled(*source.import()) != nullptr;
  const std::optional<std::string> base =
      source.sketch() ? source.sketch()->drawnOn() : std::nullopt;
  return !base || std::ranges::count(generators(), *base, &Generator::name) > 0 ||
         std::ranges::count(bundledData(), *base, &BundledData::name) > 0;
}

/// A slide holds a whole file if that is read with options of its own. A link gives only its name.
void dropFileContent(QJsonObject& owner) {
  QJsonObject data = owner.value("data").toObject();
  if (!data.contains("file")) return;
  data["file"] = QJsonObject{{"name", data["file"].toObject()["name"]}};
  owner["data"] = data;
}

/// Puts back the content of the bundled file that the link names. No other file can come in a link.
void addFileContent(QJsonObject& owner) {
  QJsonObject data = owner.value("data").toObject();
  if (!data.contains("file")) return;
  const QString name = data["file"].toObject()["name"].toString();
  const std::span all = bundledData();
  const auto bundled = std::ranges::find(all, name.toStdString(), &BundledData::name);
  if (bundled == all.end()) throw DataError("This link asks for a file that is not built in.");
  const QByteArray content = QByteArray::fromStdString(*bundled->import().data.bytes);
  data["file"] = QJsonObject{{"name", name}, {"base64", QString(content.toBase64())}};
  data.remove("test_file");
  owner["data"] = data;
}

/// Applies `change` to the slide and to each of its pins, which may have data of their own.
void forEachOwnerOfData(QJsonObject& slide, void (*change)(QJsonObject&)) {
  change(slide);
  QJsonArray pins = slide.value("pins").toArray();
  if (pins.isEmpty() || pins.size() > qsizetype{kMostPins}) return;
  for (QJsonValueRef each : pins) {
    QJsonObject pin = each.toObject();
    change(pin);
    each = pin;
  }
  slide["pins"] = pins;
}

// qCompress puts four bytes of its own before zlib's stream.
QByteArray packedPicture(const QByteArray& json) {
  return qCompress(json, 9).mid(4).toBase64(kBase64);
}

// qUncompress would go on for as long as a hostile stream did.
std::string unpackedPicture(const QString& text) {
  const QByteArray packed = QByteArray::fromBase64(text.toLatin1(), kBase64);
  std::string json(kMostUnpackedBytes, '\0');
  uLongf size = kMostUnpackedBytes;
  if (uncompress(reinterpret_cast<Bytef*>(json.data()), &size,
                 reinterpret_cast<const Bytef*>(packed.data()), packed.size()) != Z_OK)
    throw DataError(
        "This link is damaged, or was cut short. Ask for it again, and copy all of it.");
  json.resize(size);
  return json;
}

/// The picture's JSON, with the fragment's lists of plots and controls added to it.
JsonField jsonOfLink(const QUrlQuery& parts) {
  const JsonField picture = JsonField::parse(
      parts.hasQueryItem("picture") ? unpackedPicture(parts.queryItemValue("picture")) : "{}",
      "This link");
  if (!picture["version"].absent() && picture["version"].whole(1, INT_MAX) > kLinkVersion)
    throw DataError("This link was made by a newer Bochner.");
  QJsonObject json = picture.value().toObject();
  for (const auto& [key, value] : parts.queryItems(QUrl::FullyDecoded)) {
    if (key == "plots" || key == "controls") {
      json[key] = QJsonArray::fromStringList(value.split(',', Qt::SkipEmptyParts));
    } else if (key != "picture") {
      throw DataError(
          "This link is damaged: after its #, it may have only picture, plots and controls.");
    }
  }
  forEachOwnerOfData(json, addFileContent);
  return picture.withValue(json);
}

}  // namespace

std::string packLink(const Link& link) {
  Slide slide{
      .document = link.contents.document, .view = link.contents.view, .pins = link.contents.pins};
  slide.document.settings.threads.reset();
  const auto isPublicPin = [](const Pin& pin) { return isPublic(pin.map.setup.source); };
  if (!isPublic(slide.document.source) || !std::ranges::all_of(slide.pins, isPublicPin))
    throw Error(
        "A link holds built-in data or drawn points, but never a table of yours. Save the "
        "workspace, and send that file.");
  if (slide.pins.size() > kMostPins)
    throw Error("A link holds at most " + counted(kMostPins, "pinned fit") + ".");
  QJsonObject json = slideToJson(slide, nullptr);
  json["version"] = kLinkVersion;
  json.remove("text");
  forEachOwnerOfData(json, dropFileContent);
  const QByteArray picture = QJsonDocument(json).toJson(QJsonDocument::Compact);
  std::string fragment = "picture=" + packedPicture(picture).toStdString();
  if (link.controls) fragment += "&controls=" + join(*link.controls, ",");
  if (fragment.size() > Link::kMostCharacters || picture.size() > qsizetype{kMostUnpackedBytes})
    throw Error("There are too many points for a link. Save the workspace, and send that file.");
  return fragment;
}

Link readLink(std::string_view fragment, const Execution& execution) {
  if (fragment.size() > Link::kMostCharacters)
    throw DataError("This link is longer than the limit of " + formatCount(Link::kMostCharacters) +
                    " characters.");
  const JsonField json = jsonOfLink(QUrlQuery(toQt(fragment)));
  EarlierPlace place;
  Slide slide = slideFromJson(json, {}, {"version", "controls"}, place, execution);
  slide.document.settings.threads.reset();
  Link link;
  link.contents = {slide.document, slide.view, slide.pins};
  if (!json["controls"].absent()) link.controls = controlsFromJson(json["controls"]);
  return link;
}

}  // namespace bochner
