// What is fitted, and how.

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/column_picker.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/penalty_rows.h"
#include "ui/forms/sections.h"

#include <ranges>

namespace cutpoint {
namespace {

/// The keys that families declare, once each, but for the penalties, which have rows of their own. Families share
/// keys, so a new one goes before the next of its family that is already listed.
QStringList familyKeys(Section::Use use) {
    QStringList listed;
    for (const ModelFamily& family : families()) {
        qsizetype next = listed.size();
        for (const Setting& setting : family.settings | std::views::reverse) {
            const QString& key = setting.field.key;
            if (setting.seldom != (use == Section::Use::Seldom) || key == keys::modelL1 || key == keys::modelL2)
                continue;
            if (listed.contains(key))
                next = std::min(next, listed.indexOf(key));
            else
                listed.insert(next, key);
        }
    }
    return listed;
}

void addFamilyRows(Section& section, Document& document, const QStringList& keys, Section::Use use) {
    for (const QString& key : keys) {
        if (const Field& spec = field(key); spec.type == Field::Type::NumericColumn)
            section.addRow(spec.label, {makeColumnPicker(document, key, &Column::isNumeric)},
                           section.fieldApplies(key));
        else
            section.addField(key, use);
    }
}

} // namespace

Section* makeModelSection(Document& document, QWidget* parent) {
    auto* section =
        new Section(document, field(keys::modelKind).label, makeFieldEditor(document, keys::modelKind), parent);
    const QStringList often = familyKeys(Section::Use::Often);
    QStringList seldom = QStringList{keys::modelClassWeight, keys::modelCalibration} + familyKeys(Section::Use::Seldom);
    seldom.removeIf([&](const QString& key) { return often.contains(key); });
    addFamilyRows(*section, document, often, Section::Use::Often);
    addPenaltyRows(*section, document);
    addFamilyRows(*section, document, seldom, Section::Use::Seldom);
    // A shared setting may mean something else to each family.
    follow(document, section, [section, &document, shown = std::make_shared<QString>()] {
        const ModelFamily& family = familyOf(document.experiment().recipe);
        if (std::exchange(*shown, family.id) == family.id)
            return;
        for (const Setting& setting : family.settings)
            if (auto* editor = section->findChild<QWidget*>(setting.field.key))
                editor->setToolTip(setting.field.help);
    });
    return section;
}

Section* makeSolverSection(Document& document, QWidget* parent) {
    QWidget* solver = makeFieldEditor(document, keys::solverKind);
    auto* section = new Section(document, field(keys::solverKind).label, solver, parent);
    for (const Key key : {keys::solverLearningRate, keys::solverBatchSize, keys::solverEpochs})
        section->addField(key);
    for (const Key key : {keys::solverSchedule, keys::solverTolerance})
        section->addField(key, Section::Use::Seldom);
    follow(document, section,
           [=, hasSolver = section->fieldApplies(keys::solverKind),
            hasRate = section->fieldApplies(keys::solverLearningRate)] {
               solver->setHidden(!hasSolver());
               section->setHidden(!hasSolver() && !hasRate());
           });
    return section;
}

} // namespace cutpoint
