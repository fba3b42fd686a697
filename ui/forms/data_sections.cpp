// Where the rows come from, and which of them are held out.

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/io/read_table.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/columns_dialog.h"
#include "ui/forms/controls.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/file_choice.h"
#include "ui/forms/picker.h"
#include "ui/forms/sections.h"

#include <QComboBox>
#include <QFileInfo>
#include <QPushButton>

namespace cutpoint {
namespace {

QPushButton* makeImportButton(Document& document, const QString& source) {
    return makeButton({source + ".import", Text::tr("Import…"),
                       Text::tr("Shows how the file was read: its separator, header, sheet and encoding.")},
                      [&document, source] { document.applyRemedy({.key = source + ".header"}); });
}

void addPaintedRows(Section& section, Document& document) {
    const auto& edits = document.experiment().recipe.data.edits;
    QLabel* count = makeNote("data.painted");
    follow(document, count,
           [count, &edits] { count->setText(Text::tr("Painted rows: %1").arg(formatCount(edits.size()))); });
    QPushButton* clear = makeButton({keys::dataEdits, Text::tr("Clear painting"), field(keys::dataEdits).help},
                                    [&document] { document.set(keys::dataEdits, QJsonValue()); });
    section.addRow({}, {count, clear}, [&edits] { return !edits.empty(); });
}

void askForTestFile(Document& document, QWidget* parent) {
    askForFileToOpen(parent, Text::tr("Choose the test file"), dataFileFilter(), [&document](const QString& path) {
        Experiment experiment = document.experiment();
        field(keys::validationKind).set(experiment, "test-file");
        experiment.recipe.validation.data = {.file = path};
        document.edit(experiment, Text::tr("Test file"));
    });
}

void addTestFile(Section& section, Document& document) {
    const ValidationSettings& validation = document.experiment().recipe.validation;
    const auto applies = [&validation] { return validation.kind == ValidationKind::TestFile; };
    auto* name = new ElidedLabel("validation.data.name");
    follow(document, name, [name, &source = validation.data] {
        name->setText(source.example == Example::None ? QFileInfo(source.file).fileName()
                                                      : choiceOf(source.example).label);
    });
    section.addRow(field(keys::validationDataFile).label, {name}, applies);
    QPushButton* choose = makeButton(
        {keys::validationDataFile, Text::tr("Choose…"), Text::tr("A file with the same columns, kept from training.")},
        [&document, &section] { askForTestFile(document, &section); });
    section.addRow(" ", {choose, makeImportButton(document, "validation.data")}, applies);
}

Picker* makeGroupPicker(Document& document) {
    const QString& group = document.experiment().recipe.validation.group;
    // In brackets, so as not to be taken for columns.
    const QString automatic = Text::tr("(automatic)");
    const QString none = Text::tr("(none)");
    const auto shown = [=, &group] { return group.isEmpty() ? automatic : group == noGroup ? none : group; };
    auto* picker = new Picker(identityOf(field(keys::validationGroup)), [=, &document] {
        const TablePtr& table = document.view().table;
        return Offer{.names = QStringList{automatic, none} + (table ? table->names() : QStringList()),
                     .picked = {shown()}};
    });
    QObject::connect(picker, &Picker::picked, picker, [=, &document](const QStringList& names) {
        const QString& name = names.front();
        document.set(keys::validationGroup, name == automatic ? QString() : name == none ? QString(noGroup) : name);
    });
    follow(document, picker, [=] { picker->setSummary(shown()); });
    return picker;
}

} // namespace

Section* makeDataSection(Document& document, QWidget* parent) {
    auto* name = new ElidedLabel("data.name");
    auto* section = new Section(document, Text::tr("Data"), name, parent);
    QLabel* size = makeNote("data.size");
    section->addRow(" ", {size});
    for (const Key key : {keys::dataRows, keys::dataNoise, keys::dataBalance, keys::dataSeed})
        section->addField(key);
    section->addField(keys::dataClasses);
    addPaintedRows(*section, document);

    QPushButton* columns =
        makeButton({keys::dataColumns, Text::tr("Columns…"),
                    Text::tr("Each column's type, values that mean missing, logarithm and reference level.")},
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

Section* makeValidationSection(Document& document, QWidget* parent) {
    const auto choose = [&document, parent](const QString& kind) {
        if (kind == "test-file" && document.experiment().recipe.validation.data == DataSource())
            askForTestFile(document, parent);
        else
            document.set(keys::validationKind, kind);
    };
    auto* section = new Section(document, field(keys::validationKind).label,
                                makeChoiceEditor(document, keys::validationKind, choose), parent);
    section->addField(keys::validationTestFraction);
    section->addField(keys::validationFolds);
    addTestFile(*section, document);
    section->addField(keys::validationGroup, Section::Use::Seldom, makeGroupPicker(document));
    section->addField(keys::validationShuffle, Section::Use::Seldom);
    section->addField("seed", Section::Use::Seldom);
    return section;
}

} // namespace cutpoint
