// Which rows are held out.

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/io/read_table.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/column_picker.h"
#include "ui/forms/controls.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/file_choice.h"
#include "ui/forms/picker.h"
#include "ui/forms/sections.h"

#include <QComboBox>
#include <QFileInfo>
#include <QPushButton>
#include <QTimer>

#include <algorithm>

namespace cutpoint {
namespace {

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

/// One entry of the section's list: a kind of validation, alone or with a further setting.
struct Scheme {
    enum class Way { Plain, ByTime, ByGroup, LeaveOneOut };

    QString kind;
    Way way = Way::Plain;
    QString label;
};
using enum Scheme::Way;

std::vector<Scheme> schemes() {
    std::vector<Scheme> all;
    for (const Choice& kind : field(keys::validationKind).choices)
        all.push_back({kind.name, Plain, kind.label});
    all.insert(all.begin() + 2, {{"kfold", LeaveOneOut, Text::tr("Leave one out")},
                                 {"kfold", ByGroup, Text::tr("By group")},
                                 {"holdout", ByTime, Text::tr("Later dates")},
                                 {"kfold", ByTime, Text::tr("Later dates, in folds")}});
    return all;
}

bool namesGroup(const ValidationSettings& validation) {
    return !validation.group.isEmpty() && validation.group != noGroup;
}

int placeOfScheme(const Experiment& experiment) {
    const ValidationSettings& validation = experiment.recipe.validation;
    const QString kind = field(keys::validationKind).value(experiment).toString();
    const std::vector<Scheme> all = schemes();
    const auto find = [&](Scheme::Way way) {
        return std::ranges::find_if(all, [&](const Scheme& each) { return each.kind == kind && each.way == way; });
    };
    const auto found = find(!validation.time.isEmpty() ? ByTime
                            : validation.leaveOneOut   ? LeaveOneOut
                            : namesGroup(validation)   ? ByGroup
                                                       : Plain);
    return static_cast<int>((found == all.end() ? find(Plain) : found) - all.begin());
}

bool canOrderRows(const Column& column) {
    return column.isNumeric() || column.type == ColumnType::Date;
}

/// The table's only column of dates, if it has just one.
QString onlyDates(const Table& table) {
    QStringList names;
    for (const Column& column : table.columns())
        if (column.type == ColumnType::Date)
            names << column.name;
    return names.size() == 1 ? names.front() : QString();
}

/// A column that the scheme needs is taken if there is one that plainly suits, and else asked for.
void chooseScheme(Document& document, const Scheme& scheme, Section& section) {
    Experiment experiment = edited(document.experiment(), keys::validationKind, scheme.kind);
    ValidationSettings& validation = experiment.recipe.validation;
    if (scheme.kind == "test-file" && validation.data == DataSource())
        return askForTestFile(document, &section);
    validation.leaveOneOut = scheme.way == LeaveOneOut;
    if (scheme.way != ByTime)
        validation.time.clear();
    else if (validation.time.isEmpty() && document.view().table)
        validation.time = onlyDates(*document.view().table);
    const RunPtr& run = document.wholeRun();
    if (scheme.way == ByGroup && !namesGroup(validation))
        validation.group = run && run->data->train.groups ? run->data->train.groups->column : QString();
    if (scheme.way == Plain && scheme.kind == "kfold" && namesGroup(validation))
        validation.group.clear();
    document.edit(experiment, field(keys::validationKind).label);

    const bool lacksTime = scheme.way == ByTime && validation.time.isEmpty();
    const Key wanted = lacksTime ? keys::validationTime : keys::validationGroup;
    // The list of columns opens once this one has closed.
    if (lacksTime || (scheme.way == ByGroup && !namesGroup(validation)))
        QTimer::singleShot(0, &section, [&section, wanted] {
            auto* picker = static_cast<Picker*>(section.uncover(wanted));
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            picker->setFocus();
            picker->showPopup();
        });
}

} // namespace

Section* makeValidationSection(Document& document, QWidget* parent) {
    auto* list = new QComboBox;
    identify(list, identityOf(field(keys::validationKind)));
    for (const Scheme& scheme : schemes())
        list->addItem(scheme.label);
    auto* section = new Section(document, field(keys::validationKind).label, list, parent);
    const auto show = [list, &document] { list->setCurrentIndex(placeOfScheme(document.experiment())); };
    follow(document, list, show);
    QObject::connect(list, &QComboBox::activated, list, [=, &document](int place) {
        chooseScheme(document, schemes()[place], *section);
        show();
    });

    section->addField(keys::validationTestFraction);
    section->addField(keys::validationFolds);
    addTestFile(*section, document);
    section->addField(keys::validationTime, Section::Use::Seldom,
                      makeColumnPicker(document, keys::validationTime, canOrderRows, {{"", Text::tr("(none)")}}));
    section->addRow(Text::tr("Dates"), {makeFieldEditor(document, keys::dataDates)},
                    [&recipe = document.experiment().recipe] {
                        return recipe.data.dates != DateOrder::Auto &&
                               (!recipe.validation.time.isEmpty() || !recipe.data.filter.empty());
                    });
    section->addField(keys::validationGroup, Section::Use::Seldom,
                      makeColumnPicker(document, keys::validationGroup, [](const Column&) { return true; },
                                       {{"", Text::tr("(automatic)")}, {noGroup, Text::tr("(none)")}}));
    section->addField(keys::validationShuffle, Section::Use::Seldom);
    section->addField("seed", Section::Use::Seldom);
    return section;
}

} // namespace cutpoint
