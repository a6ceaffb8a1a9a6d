#include "core/io/workspaces/link.h"

#include <QByteArray>
#include <QJsonDocument>
#include <QUrlQuery>

#include <zlib.h>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/workspaces/slide_json.h"

namespace bochner {
namespace {

constexpr int kLinkVersion = 1;
constexpr uLongf kMostUnpackedBytes = 3'000'000;
constexpr auto kBase64 = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

void requirePublic(const DataSource& source) {
  const Import* import = source.import().get();
  if (source.testDataset || (import != nullptr && findBundled(*import) == nullptr))
    throw Error(
        "A link holds built-in data or drawn points, but never a table of yours. Save the "
        "workspace, and send that file.");
}

// qCompress puts four bytes of its own before zlib's stream.
QByteArray packedPicture(const QJsonObject& json) {
  return qCompress(QJsonDocument(json).toJson(QJsonDocument::Compact), 9).mid(4).toBase64(kBase64);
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
  return picture.withValue(json);
}

}  // namespace

std::string packLink(const Link& link) {
  Slide slide{
      .document = link.contents.document, .view = link.contents.view, .pins = link.contents.pins};
  slide.document.settings.threads.reset();
  requirePublic(slide.document.source);
  for (const Pin& pin : slide.pins) requirePublic(pin.map.setup.source);
  if (slide.pins.size() > kMostPins)
    throw Error("A link holds at most " + counted(kMostPins, "pinned fit") + ".");
  QJsonObject json = slideToJson(slide, nullptr);
  json["version"] = kLinkVersion;
  std::string fragment = "picture=" + packedPicture(json).toStdString();
  if (link.controls) fragment += "&controls=" + join(*link.controls, ",");
  if (fragment.size() > Link::kMostCharacters)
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
