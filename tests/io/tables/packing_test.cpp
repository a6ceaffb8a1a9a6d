#include <archive.h>
#include <archive_entry.h>

#include "tests/support/data.h"
#include "tests/support/files.h"

namespace bochner::test {

class PackingTest : public QObject {
  Q_OBJECT

  using Setter = int (*)(archive*);

  static QByteArray packed(Setter format, Setter filter,
                           const QList<std::pair<const char*, QByteArray>>& files) {
    QByteArray bytes(1 << 20, 0);
    std::size_t used = 0;
    archive* writer = archive_write_new();
    format(writer);
    filter(writer);
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
    for (const auto& [name, content] : files) {
      archive_entry* entry = archive_entry_new();
      archive_entry_set_pathname(entry, name);
      archive_entry_set_filetype(entry, AE_IFREG);
      archive_entry_set_size(entry, content.size());
      archive_write_header(writer, entry);
      archive_write_data(writer, content.data(), content.size());
      archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes.left(static_cast<qsizetype>(used));
  }

  static QByteArray zip(const QList<std::pair<const char*, QByteArray>>& files) {
    return packed(archive_write_set_format_zip, archive_write_add_filter_none, files);
  }

  static QByteArray compressed(Setter filter, const QByteArray& content) {
    return packed(archive_write_set_format_raw, filter, {{"data", content}});
  }

 private slots:
  void packedFilesAreUnpacked() {
    const QByteArray text = "x,y\n" + QByteArray("1,2\n3,4\n").repeated(500);
    for (const QByteArray& bytes :
         {compressed(archive_write_add_filter_gzip, text),
          compressed(archive_write_add_filter_bzip2, text),
          compressed(archive_write_add_filter_xz, text),
          compressed(archive_write_add_filter_zstd, text),
          QByteArray(QByteArray::fromHex("502a4d18040000000f010000") +
                     compressed(archive_write_add_filter_zstd, text)),
          packed(archive_write_set_format_ustar, archive_write_add_filter_gzip, {{"a.csv", text}}),
          zip({{"__MACOSX/._a.csv", "junk"}, {"folder/a.csv", text}})}) {
      const DataOrigin file = DataOrigin::file(writeFile("packed", bytes).toStdString());
      QCOMPARE(contentOf(*readData({file}).dataset()), contentOf(read(text)));
      VERIFY_CONTAINS(refusalOf(bytes.left(bytes.size() / 2)), "damaged or cut short");
    }
    VERIFY_CONTAINS(refusalOf(zip({{"a.csv", text}, {"b.csv", text}})), "holds 2 files");
    VERIFY_CONTAINS(refusalOf("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"),
                    "save it as .xlsx or CSV without a password");
    VERIFY_CONTAINS(messageOf<DataError>([] { readData({DataOrigin::file("/no/such.csv")}); }),
                    "No such file");
    VERIFY_CONTAINS(messageOf<DataError>([] { readData({DataOrigin::file("/")}); }), "is a folder");
  }

  void limitsAreRefusedWithTheirFigure() {
    // Compressed streams may be joined end to end.
    const auto bomb = [](const QByteArray& unit, int megabytes) {
      return compressed(archive_write_add_filter_bzip2, unit.repeated(1'000'000 / unit.size()))
          .repeated(megabytes);
    };
    VERIFY_CONTAINS(refusalOf(bomb("7", 100)), "longer than the limit of 32 MB");
    VERIFY_CONTAINS(refusalOf(bomb("1,2\n", 2000)), "rows; the limit is 100,000,000");
    VERIFY_CONTAINS(refusalOf(bomb(QByteArray(999, ' ') + '\n', 100'000)), "the limit is 32 GB");
    VERIFY_CONTAINS(refusalOf(QByteArray("1,").repeated(1'000'005) + "1\n"),
                    "the limit is 1,000,000");
  }

  /// Filled in, this table would take 80 GB.
  void aSparseFileTakesRoomOnlyForItsEntries() {
    const DataSource source = readData({inMemory(QByteArray("1 100000:1\n").repeated(200'000))});
    QCOMPARE(source.dataset()->inputs.size(), 100'000U);
    VERIFY_BELOW(bytesOf(source), 3e6);
  }

  void aGzipFileWithAWrongChecksumIsRefused() {
    QByteArray bytes = compressed(archive_write_add_filter_gzip, "x,y\n1,2\n3,4\n");
    const auto refusal = [](const QByteArray& content) {
      return messageOf<DataError>(
          [&] { readData({DataOrigin::file(writeFile("a.gz", content).toStdString())}); });
    };
    VERIFY_CONTAINS(refusal(bytes.chopped(3)), "damaged or cut short");
    bytes[bytes.size() - 6] ^= 1;
    VERIFY_CONTAINS(refusal(bytes), "damaged or cut short");
  }

  void damageIsFoundInAStreamThatCannotBeReadTwice() {
    const QByteArray rows = QByteArray("1,2\n3,4\n").repeated(500);
    QByteArray gzip = compressed(archive_write_add_filter_gzip, rows);
    gzip[gzip.size() - 6] ^= 1;
    VERIFY_CONTAINS(refusalOf(gzip), "damaged or cut short");
    const QByteArray bzip2 = compressed(archive_write_add_filter_bzip2, rows);
    QCOMPARE(read(bzip2 + bzip2).rows(), 2000);
    for (qsizetype kept = 1; kept < 16; ++kept)
      VERIFY_CONTAINS(refusalOf(bzip2 + bzip2.left(kept)), "damaged or cut short");
  }

  void whatCannotBeUnpackedIsNamed() {
    const QByteArray plain = zip({{"a.csv", "x,y\n1,2\n3,4\n"}});
    // A zip states each field twice: in the file's own header, and in the list at its end.
    const auto withField = [&](qsizetype offset, char value) {
      QByteArray bytes = plain;
      bytes[offset] = value;
      bytes[bytes.indexOf("PK\1\2") + offset + 2] = value;
      return bytes;
    };
    VERIFY_CONTAINS(refusalOf(withField(6, 9)), "is encrypted");
    VERIFY_CONTAINS(refusalOf(withField(8, 9)), "Deflate64");
    VERIFY_CONTAINS(refusalOf(packed(archive_write_set_format_ustar, archive_write_add_filter_gzip,
                                     {{"a.csv", "1,2\n"}, {"b.csv", "3,4\n"}})),
                    "holds several files");
    VERIFY_CONTAINS(refusalOf("%PDF-1.4\n"), "a PDF document");
  }
};

BOCHNER_SUITE(PackingTest)

}  // namespace bochner::test

#include "packing_test.moc"
