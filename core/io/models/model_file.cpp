#include "core/io/models/model_file.h"

#include <QJsonArray>
#include <set>

#include "core/analyses/coverage.h"
#include "core/features/kernel_map.h"
#include "core/io/cells/cell.h"
#include "core/io/files/qt_text.h"
#include "core/io/migration/earlier_files.h"
#include "core/io/models/calibration_json.h"
#include "core/io/models/intervals_json.h"
#include "core/io/models/map_forms.h"
#include "core/io/models/saved_rows.h"
#include "core/io/models/transform_table.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/report_json.h"
#include "core/model/pairwise.h"

namespace bochner {
namespace {

/// A model knows only the categories of its training rows, and the size of their numbers.
void takeFromEncoder(const Encoder& encoder, ImportReport& layout) {
  auto source = encoder.sources().begin();
  for (ColumnReport& column : layout.columns) {
    if (column.role == ColumnRole::Ignored) column.meaning = {};
    if (!column.isInput()) continue;
    column.meaning.categories = source->categories;
    column.median = encoder.inputs()[source->inputs.begin].transform.median;
    ++source;
  }
}

ImportReport layoutOf(const DataSource& source, const Schema& schema) {
  ImportReport layout{.namedColumns = true, .marks = MissingMarks(ImportOptions()).texts()};
  if (source.report()) {
    layout = *source.report();
    if (const auto mark = source.import()->options.decimalMark)
      layout.provenDecimalMarks = {*mark == DecimalMark::Point, *mark == DecimalMark::Comma};
  } else {
    for (const Encoder::Source& column : schema.encoder.sources()) {
      const bool dates = schema.encoder.inputs()[column.inputs.begin].dates;
      layout.columns.push_back({column.name});
      layout.columns.back().meaning.type = dates ? ColumnType::Dates : ColumnType::Numbers;
    }
    layout.columns.push_back({schema.outcome.name, ColumnRole::Target});
  }
  takeFromEncoder(schema.encoder, layout);
  return layout;
}

QJsonArray columnsJson(const SavedModel& saved) {
  QJsonArray columns;
  auto source = saved.model.schema->encoder.sources().begin();
  for (const ColumnReport& column : saved.layout.columns) {
    QJsonObject json = toJson(column.role, column.meaning);
    json["name"] = toQt(column.name);
    if (column.role == ColumnRole::Category || (column.isInput() && source->encodesMissing()))
      json["missing"] = source->encodesMissing();
    if (column.isInput() && !source->calendar.empty()) {
      QJsonArray parts;
      for (const CalendarPart part : source->calendar)
        parts.append(idAmong(kCalendarPartIds, part));
      json["calendar"] = parts;
    }
    if (column.isInput()) ++source;
    columns.append(json);
  }
  return columns;
}

ImportReport readLayout(const JsonField& manifest) {
  ImportReport layout = dialectFromJson(manifest["training_file"]);
  layout.marks = manifest["reading"]["marks"].texts();
  std::set<std::string> names;
  for (const JsonField& column : manifest["columns"].items(1, limits::kColumns + 2)) {
    ColumnReport& read = layout.columns.emplace_back();
    read.name = column["name"].text();
    read.role = column["role"].oneOf<ColumnRole>(kRoleIds);
    read.meaning = meaningFromJson(column);
    if (!names.insert(read.name).second) column["name"].refuse("is repeated");
  }
  return layout;
}

ImportOptions readingOf(const DataSource& source) {
  if (!source.import()) return {};
  const ImportOptions& given = source.import()->options;
  return {.sheet = given.sheet, .missing = given.missing, .dates = given.dates};
}

QJsonObject readingJson(const ImportOptions& reading, const ImportReport& layout) {
  return {{"sheet", reading.sheet ? toQt(*reading.sheet) : QJsonValue()},
          {"missing", reading.missing ? toArray(*reading.missing) : QJsonValue()},
          {"marks", toArray(layout.marks)},
          {"dates", reading.dates ? idAmong(kDateOrderIds, *reading.dates) : QJsonValue()}};
}

ImportOptions readReading(const JsonField& json) {
  ImportOptions reading{.sheet = json["sheet"].optionalText()};
  if (!json["missing"].absent()) reading.missing = json["missing"].texts();
  if (!json["dates"].absent()) reading.dates = json["dates"].oneOf<DateOrder>(kDateOrderIds);
  return reading;
}

Encoder readEncoder(const JsonField& manifest, const Bundle& bundle) {
  std::vector<Encoder::Source> sources;
  std::vector<Input> inputs;
  for (const JsonField& column : manifest["columns"].items()) {
    const auto role = column["role"].oneOf<ColumnRole>(kRoleIds);
    if (role != ColumnRole::Number && role != ColumnRole::Category) continue;
    Encoder::Source source{
        column["name"].text(), {std::ssize(inputs), 1}, role == ColumnRole::Category};
    if (source.categorical) {
      source.categories = column["categories"].texts();
      source.inputs.size = std::ssize(source.categories) + (column["missing"].flag() ? 1 : 0);
      if (source.inputs.size == 0 ||
          std::adjacent_find(source.categories.begin(), source.categories.end(),
                             std::greater_equal()) != source.categories.end())
        column["categories"].refuse("should be distinct and sorted");
    } else if (!column["missing"].absent() && column["missing"].flag()) {
      source.inputs.size = 2;
    }
    if (!source.categorical && !column["calendar"].absent()) {
      for (const JsonField& part : column["calendar"].items(1, std::ssize(kCalendarPartIds)))
        source.calendar.push_back(part.oneOf<CalendarPart>(kCalendarPartIds));
      source.inputs.size += std::ssize(source.calendar);
    }
    inputs.resize(source.inputs.end());
    sources.push_back(std::move(source));
  }
  if (inputs.empty()) bundle.refuse("it has no inputs");
  TransformTable::read(bundle, inputs);
  return {std::move(sources), std::move(inputs)};
}

Outcome readOutcome(const JsonField& target) {
  Outcome outcome{target["name"].text(), target["task"].oneOf<Task>(kTaskIds)};
  if (outcome.task == Task::Regression) {
    outcome.neverNegative = !target["never_negative"].absent() && target["never_negative"].flag();
    outcome.logShift = target["log_shift"].optionalNumber();
    return outcome;
  }
  for (const JsonField& name : target["classes"].items(2, kMostClasses))
    outcome.classes.push_back(name.text());
  outcome.labels = target["labels"].texts();
  outcome.oneAgainstRest = target["one_against_rest"].flag();
  return outcome;
}

void readPairwiseWeights(const Bundle& bundle, Model& model) {
  const Index classes = model.schema->outcome.classCount();
  const Index vectors = model.map->columns();
  if (dynamic_cast<const KernelMap*>(model.map.get()) == nullptr)
    bundle.manifest()["pairwise"].refuse("needs centres");
  if (bundle.manifest()["version"].number() < 7)
    return takeWeightsByPair(bundle.matrix("weights", {vectors, pairwise::columns(classes)}),
                             model);
  model.weights = bundle.matrix("weights", {vectors, classes});
  for (const double own : Vector(bundle.matrix("support_classes", {vectors, 1}))) {
    if (!(own >= 0 && own < static_cast<double>(classes)))
      bundle.refuse("a support vector has no class");
    model.supportClasses.push_back(static_cast<Index>(own));
  }
}

/// A model predicts without its provenance, so a key that is missing there is no fault.
TrainingRecord recordIn(const QJsonValue& provenance) {
  const QJsonValue settings = provenance["settings"];
  const QJsonValue result = provenance["results"][0];
  TrainingRecord record;
  record.dataName = provenance["data"]["name"].toString().toStdString();
  record.method = settings["method"].toString().toStdString();
  record.kernel = settings["kernel"].toString("gaussian").toStdString();
  record.lengthScale = settings["length-scale"].toDouble(1);
  for (const QJsonValue factor : settings["input-scales"].toArray())
    record.inputScales.push_back(factor.toDouble());
  record.rowsGiven = provenance["data"]["train_rows"].toInt();
  record.rowsUsed = result["train_rows"].toInt();
  record.converged = result["converged"].toBool(true);
  record.steps = result["iterations"].toInt();
  for (const QJsonValue warning : result["warnings"].toArray())
    record.warnings.push_back(warning.toString().toStdString());
  record.seconds = {result["seconds"]["features"].toDouble(),
                    result["seconds"]["solve"].toDouble()};
  return record;
}

QJsonValue writePosterior(const SavedModel& saved, BundleWriter& writer) {
  if (!saved.posterior) return {};
  const Posterior& posterior = *saved.posterior;
  QJsonObject json{{"lambda", posterior.lambda}, {"corrected", posterior.correction.has_value()}};
  if (posterior.correction) writer.add("deviation_factor", posterior.correction->knots);
  if (posterior.isDual()) {
    writeRows(writer, "training_rows", posterior.rows);
    writer.add("training_targets", posterior.targets);
  } else {
    writer.add("whitening", inSavedForm(*saved.model.map, posterior.whitening));
    json["noise"] = posterior.noise;
  }
  return json;
}

std::shared_ptr<const Posterior> readPosterior(const Bundle& bundle, const Model& model) {
  const JsonField json = bundle.manifest()["uncertainty"];
  if (json.absent()) return nullptr;
  if (model.schema->outcome.task != Task::Regression) json.refuse("needs a regression");
  const auto posterior = std::make_shared<Posterior>(Posterior{json["lambda"].number()});
  posterior->noise = json["noise"].optionalNumber().value_or(0);
  if (posterior->lambda < 0 || posterior->noise < 0) json.refuse("should not be negative");
  if (json["noise"].absent()) {
    posterior->rows =
        readSavedRows(bundle, "training_rows", std::ssize(model.schema->encoder.inputs()));
    posterior->targets = bundle.matrix("training_targets", {posterior->rows.rows(), 1});
  } else {
    posterior->whitening = bundle.matrix("whitening", {model.map->columns(), model.map->columns()});
  }
  if (!json["corrected"].absent() && json["corrected"].flag())
    posterior->correction = readSpreadCurve(bundle, "deviation_factor");
  if (posterior->isTooLarge()) json.refuse("is empty");
  return posterior;
}

}  // namespace

QJsonObject provenanceOf(const Fits& fits, const MethodFit& result) {
  Fits alone = fits;
  alone.trained = {result};
  alone.settings.methods = {result.method};
  return toJson(alone);
}

SavedModel savedModelOf(const Fits& fits, const MethodFit& result, const Execution& execution) {
  SavedModel saved{result.fit->model, layoutOf(fits.source, *fits.data->schema),
                   readingOf(fits.source), provenanceOf(fits, result), result.posterior};
  saved.ranges = rangesOf(fits, execution);
  saved.record = recordIn(saved.provenance);
  saved.region = TrainingRegion::around(fits.data->train.sample(result.fit->trainRows), execution);
  return saved;
}

std::string packModel(const SavedModel& saved) {
  const Model& model = saved.model;
  const Outcome& outcome = model.schema->outcome;
  const ImportReport& layout = saved.layout;

  BundleWriter writer;
  TransformTable(model.schema->encoder.inputs()).write(writer);
  writer.add("offsets", model.offsets);
  if (model.pairwise)
    writer.add("support_classes", Vector::NullaryExpr(model.weights.rows(), [&](Index s) {
                                    return static_cast<double>(model.supportClasses[s]);
                                  }).eval());
  const QJsonObject map = writeMap(model, writer);
  const QJsonValue uncertainty = writePosterior(saved, writer);
  if (saved.region) {
    writer.add("region_centres", saved.region->centres);
    writer.add("region_radii", saved.region->radii);
  }
  if (saved.ranges) writer.add("input_ranges", saved.ranges->ends);
  const QJsonValue intervals = writeIntervals(saved.intervals, writer);
  return writer.finish(
      kModelBundle,
      {{"training_file",
        QJsonObject{{"format", idAmong(kFormatIds, layout.format)},
                    {"separator", layout.separator ? QString(*layout.separator) : QJsonValue()},
                    {"header", layout.namedColumns},
                    {"decimal_point", layout.provenDecimalMarks[0]},
                    {"decimal_comma", layout.provenDecimalMarks[1]}}},
       {"reading", readingJson(saved.reading, layout)},
       {"columns", columnsJson(saved)},
       {"target", QJsonObject{{"name", toQt(outcome.name)},
                              {"task", toQt(idOf(outcome.task))},
                              {"classes", toArray(outcome.classes)},
                              {"labels", toArray(outcome.labels)},
                              {"one_against_rest", outcome.oneAgainstRest},
                              {"never_negative", outcome.neverNegative},
                              {"log_shift", orNull(outcome.logShift)}}},
       {"map", map},
       {"pairwise", model.pairwise},
       {"calibration", toJson(model.calibration)},
       {"uncertainty", uncertainty},
       {"region", saved.region.has_value()},
       {"ranges", saved.ranges.has_value()},
       {"intervals", intervals},
       {"provenance", saved.provenance}});
}

SavedModel unpackModel(const Bundle& bundle) {
  const JsonField manifest = bundle.manifest()["version"].number() < 5
                                 ? withColumnMeanings(bundle.manifest())
                                 : bundle.manifest();
  SavedModel saved;
  saved.layout = readLayout(manifest);
  saved.reading = readReading(manifest["reading"]);
  saved.provenance = manifest["provenance"].value().toObject();
  saved.record = recordIn(saved.provenance);
  Model& model = saved.model;
  model.schema = std::make_shared<Schema>(
      Schema{readEncoder(manifest, bundle), readOutcome(manifest["target"])});
  takeFromEncoder(model.schema->encoder, saved.layout);
  const Outcome& outcome = model.schema->outcome;
  model.pairwise = manifest["pairwise"].flag();
  if (model.pairwise && outcome.classCount() < 3)
    manifest["pairwise"].refuse("needs three classes");
  const Index outputs =
      model.pairwise ? pairwise::columns(outcome.classCount()) : outcome.outputs();
  model.map = readMap(bundle, std::ssize(model.schema->encoder.inputs()));
  if (model.pairwise) {
    readPairwiseWeights(bundle, model);
  } else {
    model.weights = bundle.matrix("weights", {model.map->columns(), outputs});
  }
  model.offsets = bundle.matrix("offsets", {1, outputs});
  model.calibration = calibrationFromJson(manifest["calibration"], outcome);
  saved.posterior = readPosterior(bundle, model);
  if (!manifest["region"].absent() && manifest["region"].flag()) {
    TrainingRegion& region = saved.region.emplace();
    region.centres =
        bundle.matrix("region_centres", {std::nullopt, std::ssize(model.schema->encoder.inputs())});
    region.radii = bundle.matrix("region_radii", {region.centres.rows(), 1});
    if (region.radii.size() == 0) manifest["region"].refuse("is empty");
  }
  if (!manifest["ranges"].absent() && manifest["ranges"].flag())
    saved.ranges = {
        bundle.matrix("input_ranges", {std::ssize(model.schema->encoder.sources()), 2})};
  saved.intervals = readIntervals(bundle);
  if (saved.intervals && (!saved.ranges || outcome.task != Task::Regression))
    manifest["intervals"].refuse("needs a regression, and its inputs' ranges");
  return saved;
}

}  // namespace bochner
