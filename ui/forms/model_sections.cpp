// What is fitted, and how.

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/penalty_rows.h"
#include "ui/forms/picker.h"
#include "ui/forms/sections.h"

namespace cutpoint {
namespace {

Picker* makeColumnPicker(Document& document, const Field& spec) {
    const auto chosen = [&] { return spec.get(document.experiment()).toString(); };
    auto* picker = new Picker(identityOf(spec), [&, chosen] {
        Offer offer{.picked = {chosen()}};
        if (const TablePtr& table = document.view().table)
            for (const Column& column : table->columns())
                if (column.isNumeric())
                    offer.names << column.name;
        return offer;
    });
    QObject::connect(picker, &Picker::picked, picker,
                     [&](const QStringList& names) { document.set(spec.key, names.front()); });
    follow(document, picker, [=] { picker->setSummary(chosen().isEmpty() ? Text::tr("Choose…") : chosen()); });
    return picker;
}

/// A row for each setting that any family declares, but for the penalties, which have rows of their own.
void addFamilyRows(Section& section, Document& document, Section::Use use) {
    QStringList added{l1Option().key, l2Option().key};
    for (const ModelFamily& family : families()) {
        for (const Setting& setting : family.settings) {
            const Field& spec = field(setting.field.key);
            if (setting.seldom != (use == Section::Use::Seldom) || added.contains(spec.key))
                continue;
            added << spec.key;
            if (spec.type == Field::Type::NumericColumn)
                section.addRow(spec.label, {makeColumnPicker(document, spec)}, section.fieldApplies(spec.key));
            else
                section.addField(spec.key, use);
        }
    }
}

} // namespace

Section* makeModelSection(Document& document, QWidget* parent) {
    auto* section =
        new Section(document, field(keys::modelKind).label, makeFieldEditor(document, keys::modelKind), parent);
    addPenaltyRows(*section, document);
    addFamilyRows(*section, document, Section::Use::Often);
    for (const Key key : {keys::modelClassWeight, keys::modelCalibration})
        section->addField(key, Section::Use::Seldom);
    addFamilyRows(*section, document, Section::Use::Seldom);
    return section;
}

Section* makeSolverSection(Document& document, QWidget* parent) {
    auto* section =
        new Section(document, field(keys::solverKind).label, makeFieldEditor(document, keys::solverKind), parent);
    const Section::Condition hasSolver = section->fieldApplies(keys::solverKind);

    for (const Key key : {keys::solverLearningRate, keys::solverBatchSize, keys::solverEpochs})
        section->addField(key);
    for (const Key key : {keys::solverSchedule, keys::solverTolerance})
        section->addField(key, Section::Use::Seldom);
    follow(document, section, [=] { section->setHidden(!hasSolver()); });
    return section;
}

} // namespace cutpoint
