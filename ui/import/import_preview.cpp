#include "ui/import/import_preview.h"

#include "core/base/text.h"
#include "core/figures/column_row.h"

namespace cutpoint {
namespace {

constexpr std::size_t previewRows = 50;
constexpr std::size_t previewColumns = 40;

QString shortened(const QString& text) {
    constexpr qsizetype longest = 40;
    return (text.size() > longest ? text.left(longest) + "…" : text).simplified();
}

QString kindOf(const Column& column) {
    const bool isFeature = !column.ignored && !column.identifier;
    return isFeature && column.isNumeric() && !column.strays.empty() ? Text::tr("number, with words")
                                                                     : typeName(column);
}

void describe(const Table& table, ImportPreview& preview) {
    const std::span shown(table.columns().data(), std::min(previewColumns, table.columns().size()));
    preview.summary =
        Text::tr("%1, %2 rows × %3 columns.")
            .arg(preview.findings.format, formatCount(table.rowCount()), formatCount(table.columns().size()));
    if (table.rowCount() > previewRows || table.columns().size() > previewColumns)
        preview.summary += ' ' + Text::tr("The first are shown.");
    for (const Warning& warning : table.warnings)
        preview.notes << warning.message;
    for (const Column& column : shown) {
        preview.headings << shortened(column.name) + '\n' + kindOf(column);
        preview.numeric << column.isNumeric();
    }
    for (Row row = 0; row < std::min(previewRows, table.rowCount()); ++row) {
        QStringList& cells = preview.rows.emplace_back();
        for (const Column& column : shown)
            cells << shortened(column.text(row));
    }
}

} // namespace

ImportPreview previewImport(const DataSource& source, const Job& job) {
    ImportPreview preview;
    try {
        describe(readTable(source, job, preview.findings), preview);
    } catch (const InputError& error) {
        preview.error = error;
    }
    return preview;
}

} // namespace cutpoint
