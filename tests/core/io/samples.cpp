#include "tests/core/io/samples.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>

namespace cutpoint::test {
namespace {

QByteArray packed(const Files& files, const std::function<void(archive*)>& chooseFormat) {
    QByteArray bytes;
    archive* writer = archive_write_new();
    chooseFormat(writer);
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](archive*, void* into, const void* data, size_t size) -> la_ssize_t {
        static_cast<QByteArray*>(into)->append(static_cast<const char*>(data), static_cast<qsizetype>(size));
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [name, content] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.constData());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, content.size());
        archive_write_header(writer, entry);
        archive_write_data(writer, content.constData(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

} // namespace

Table readBytes(const QByteArray& bytes, DataSource source) {
    source.file = "sample";
    source.embedded = bytes;
    return readTable(source, Job());
}

QString describe(const Table& table) {
    constexpr std::array types = {"", ":category", ":date", ":text"};
    QStringList columns;
    for (const Column& column : table.columns()) {
        QStringList cells;
        for (const Row row : table.allRows())
            cells << column.text(row);
        columns << column.name + types[static_cast<int>(column.type)] + (column.identifier ? "#=" : "=") +
                       cells.join('|');
    }
    return columns.join("; ");
}

QString warningCodes(const Table& table) {
    QStringList codes;
    for (const Warning& warning : table.warnings)
        codes << warning.code.name;
    return codes.join(' ');
}

QString remedyKey(const QByteArray& bytes, const DataSource& source) {
    try {
        return "read as " + describe(readBytes(bytes, source));
    } catch (const InputError& error) {
        return error.remedy() ? error.remedy()->key : error.message();
    }
}

QByteArray zipOf(const Files& files) {
    return packed(files, archive_write_set_format_zip);
}

QByteArray gzipOf(const QByteArray& bytes) {
    return packed({{"data", bytes}}, [](archive* writer) {
        archive_write_set_format_raw(writer);
        archive_write_add_filter_gzip(writer);
    });
}

QByteArray workbookOf(const Files& sheets, const QByteArray& sharedStrings, const QByteArray& settings) {
    Files files = {{"xl/strings.xml", "<sst>" + sharedStrings + "</sst>"},
                   {"xl/styles.xml", R"(<styleSheet><numFmt numFmtId="164" formatCode="d/m/yy h:mm"/>
                        <numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/>
                        <numFmt numFmtId="166" formatCode="[HH]:MM"/><numFmt numFmtId="167" formatCode="m:ss.00"/>
                        <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
                        <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/>
                        <xf numFmtId="46"/><xf numFmtId="166"/><xf numFmtId="167"/></cellXfs>
                        </styleSheet>)"}};
    QByteArray list;
    QByteArray links = R"(<Relationship Id="a" Type="x/sharedStrings" Target="strings.xml"/>
                          <Relationship Id="b" Type="x/styles" Target="/xl/styles.xml"/>)";
    for (const auto& [name, content] : sheets) {
        const QByteArray id = "sheet" + QByteArray::number(files.size());
        list += "<sheet name='" + name + "' r:id='" + id + (name.startsWith('.') ? "' state='hidden'/>" : "'/>");
        links += "<Relationship Id='" + id + "' Type='x/worksheet' Target='" + id + "'/>";
        files.emplace_back("xl/" + id, "<worksheet>" + content + "</worksheet>");
    }
    files.emplace_back("xl/workbook.xml", "<workbook>" + list + settings + "</workbook>");
    files.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    return zipOf(files);
}

} // namespace cutpoint::test
