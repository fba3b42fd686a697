// What is fitted, and how.

#include "core/base/text.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/penalty_rows.h"
#include "ui/forms/picker.h"
#include "ui/forms/sections.h"

namespace cutpoint {
namespace {

Picker* makeScoreColumnPicker(Document& document) {
    const QString& chosen = document.experiment().recipe.model.column;
    auto* picker = new Picker(identityOf(field("model.column")), [&] {
        Offer offer{.picked = {chosen}};
        if (const TablePtr& table = document.view().table)
            for (const Column& column : table->columns())
                if (column.isNumeric())
                    offer.names << column.name;
        return offer;
    });
    QObject::connect(picker, &Picker::picked, picker,
                     [&](const QStringList& names) { document.set("model.column", names.front()); });
    follow(document, picker, [&, picker] { picker->setSummary(chosen.isEmpty() ? Text::tr("Choose…") : chosen); });
    return picker;
}

} // namespace

Section* makeModelSection(Document& document, QWidget* parent) {
    auto* section = new Section(document, field("model.kind").label, makeFieldEditor(document, "model.kind"), parent);
    addPenaltyRows(*section, document);
    section->addRow(field("model.column").label, {makeScoreColumnPicker(document)},
                    section->fieldApplies("model.column"));
    for (const char* key : {"model.trees", "model.max_depth", "model.min_leaf", "model.max_features"})
        section->addField(key);
    for (const char* key : {"model.class_weight", "model.calibration", "model.firth"})
        section->addField(key, Section::Use::Seldom);
    return section;
}

Section* makeSolverSection(Document& document, QWidget* parent) {
    auto* section = new Section(document, field("solver.kind").label, makeFieldEditor(document, "solver.kind"), parent);
    const Section::Condition hasSolver = section->fieldApplies("solver.kind");

    for (const char* key : {"solver.learning_rate", "solver.batch_size", "solver.epochs"})
        section->addField(key);
    for (const char* key : {"solver.schedule", "solver.tolerance"})
        section->addField(key, Section::Use::Seldom);
    follow(document, section, [=] { section->setHidden(!hasSolver()); });
    return section;
}

} // namespace cutpoint
