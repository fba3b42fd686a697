// Where the rows come from.

#include "core/base/text.h"
#include "core/data/row_filter.h"
#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/columns_dialog.h"
#include "ui/forms/controls.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/sections.h"
#include "ui/forms/table_dialogs.h"

#include <QPushButton>

namespace cutpoint {
namespace {

void addPaintedRows(Section& section, Document& document) {
    const auto& edits = document.experiment().recipe.data.edits;
    QLabel* count = makeNote("data.painted");
    follow(document, count,
           [count, &edits] { count->setText(Text::tr("Painted rows: %1").arg(formatCount(edits.size()))); });
    QPushButton* clear = makeButton({keys::dataEdits, Text::tr("Clear painting"), field(keys::dataEdits).help},
                                    [&document] { document.set(keys::dataEdits, QJsonValue()); });
    section.addRow({}, {count, clear}, [&edits] { return !edits.empty(); });
}

/// A filter changes every result, so it stays in sight.
void addFilter(Section& section, Document& document) {
    const auto& filter = document.experiment().recipe.data.filter;
    QLabel* words = makeNote("data.filtered");
    follow(document, words,
           [words, &filter] { words->setText(Text::tr("Only rows where %1.").arg(describe(filter))); });
    QPushButton* change = makeButton({keys::dataFilter, Text::tr("Filter rows…"), field(keys::dataFilter).help},
                                     [&document, &section] { openFilterDialog(document, &section); });
    for (QWidget* control : std::initializer_list<QWidget*>{words, change})
        section.addRow(" ", {control}, [&filter] { return !filter.empty(); });
}

} // namespace

QPushButton* makeImportButton(Document& document, const QString& source) {
    return makeButton({source + ".import", Text::tr("Import…"),
                       Text::tr("Shows how the file was read: its separator, header, sheet and encoding.")},
                      [&document, source] { document.applyRemedy({.key = source + ".header"}); });
}

Section* makeDataSection(Document& document, QWidget* parent) {
    auto* name = new ElidedLabel("data.name");
    auto* section = new Section(document, Text::tr("Data"), name, parent);
    QLabel* size = makeNote("data.size");
    section->addRow(" ", {size});
    for (const Key key : {keys::dataRows, keys::dataNoise, keys::dataBalance, keys::dataSeed})
        section->addField(key);
    section->addField(keys::dataClasses);
    addFilter(*section, document);
    addPaintedRows(*section, document);

    QPushButton* columns =
        makeButton({keys::dataColumns, Text::tr("Columns…"),
                    Text::tr("Rename columns and values, set their types, compute a column, or filter the rows.")},
                   [&document, section] { (new ColumnsDialog(document, section))->open(); });
    QPushButton* import = makeImportButton(document, "data");
    section->addRow(" ", {columns, import});
    follow(document, section, [=, &document] {
        const TablePtr& table = document.view().table;
        name->setText(table ? table->name : QString());
        size->setText(table ? Text::tr("%1 rows × %2 columns")
                                  .arg(formatCount(table->rowCount()), formatCount(table->columns().size()))
                            : Text::tr("Nothing is open."));
        columns->setEnabled(table != nullptr);
        import->setHidden(document.experiment().recipe.data.file.isEmpty());
    });
    return section;
}

} // namespace cutpoint
