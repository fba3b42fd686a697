#include "ui/forms/field_editor.h"

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/number_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr int stepsPerDecade = 20;

/// What stands in for a field that is left to be worked out, where that is known.
QJsonValue valueInUse(const Document& document, const QString& key) {
    const Recipe& recipe = document.experiment().recipe;
    if (const Field& spec = field(key); spec.fallback && spec.fallback(document.experiment()).isDouble())
        return spec.fallback(document.experiment()).toDouble();
    if (key == keys::dataNoise)
        return defaultNoise(recipe.data.example);
    if (key == keys::thresholdValue)
        return static_cast<double>(document.verdict().threshold);
    const RunPtr& run = document.wholeRun();
    if (!run || run->recipe.model.kind != recipe.model.kind || run->recipe.solver.kind != recipe.solver.kind ||
        !field(key).get({run->recipe}).isNull())
        return {};
    if (key == cOption().key)
        return Penalty::of(run->fit->recipe).equivalentC(run->data->train.rows.size());
    if (const Steps& steps = run->fit->family->steps; steps.ensemble && key == steps.limitKey)
        return run->fit->progress().steps;
    Experiment used{run->fit->recipe};
    used.recipe.solver = run->fit->progress().solver.value_or(used.recipe.solver);
    return field(key).get(used);
}

QString hintFor(const Document& document, const QString& key) {
    const Recipe& recipe = document.experiment().recipe;
    if (key == keys::thresholdPrevalence)
        return Text::tr("sample");
    if (const QJsonValue used = valueInUse(document, key); used.isDouble() || used.isArray())
        return Text::tr("auto (%1)")
            .arg(used.isArray() ? used.toVariant().toStringList().join(", ") : formatNumber(used.toDouble(), 3));
    const Setting* setting = familyOf(recipe).setting(key, recipe);
    return setting && !setting->hint.isEmpty() ? setting->hint : Text::tr("auto");
}

QWidget* makeNumberEditor(Document& document, const Field& spec) {
    auto* box = new NumberBox(spec);
    QObject::connect(box, &NumberBox::typed, box, [&](const QJsonValue& value) { document.set(spec.key, value); });
    const auto hint = [&, box] { box->setPlaceholderText(spec.optional ? hintFor(document, spec.key) : QString()); };
    follow(document, box, [&, box, hint] {
        box->showValue(spec.value(document.experiment()));
        hint();
    });
    QObject::connect(&document, &Document::viewChanged, box, hint);
    return box;
}

QWidget* makeCountEditor(Document& document, const Field& spec) {
    auto* box = new IntegerSpinBox;
    identify(box, identityOf(spec));
    box->setRange(static_cast<int>(spec.minimum), static_cast<int>(spec.maximum));
    if (spec.minimum > 0 && spec.maximum > 1000)
        box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    follow(document, box, [&, box] {
        const QSignalBlocker quiet(box);
        // Setting the same value again would wipe out what is being typed.
        if (const int value = spec.value(document.experiment()).toInt(); value != box->value())
            box->setValue(value);
    });
    QObject::connect(box, &QSpinBox::valueChanged, box, [&](int value) { document.set(spec.key, value); });
    return box;
}

QWidget* makeFlagEditor(Document& document, const Field& spec) {
    auto* box = new QCheckBox(spec.label);
    identify(box, identityOf(spec));
    QObject::connect(box, &QCheckBox::clicked, box, [&](bool ticked) { document.set(spec.key, ticked); });
    follow(document, box, [&, box] { box->setChecked(spec.value(document.experiment()).toBool()); });
    return box;
}

std::vector<Choice> offeredChoices(const Field& spec, const Experiment& experiment) {
    std::vector<Choice> offered;
    for (std::size_t index = 0; index < spec.choices.size(); ++index)
        if (spec.key != keys::solverKind || canSolve(static_cast<SolverKind>(index), experiment.recipe))
            offered.push_back(spec.choices[index]);
    return offered;
}

int sliderStep(double value) {
    return static_cast<int>(std::lround(stepsPerDecade * std::log10(value)));
}

} // namespace

QWidget* makeFieldEditor(Document& document, const QString& key, QWidget* parent) {
    const Field& spec = field(key);
    QWidget* editor = nullptr;
    if (spec.type == Field::Type::Choice)
        editor = makeChoiceEditor(document, key, [&](const QString& name) { document.set(spec.key, name); });
    else if (spec.type == Field::Type::Flag)
        editor = makeFlagEditor(document, spec);
    else if (spec.type == Field::Type::Integer && !spec.optional)
        editor = makeCountEditor(document, spec);
    else
        editor = makeNumberEditor(document, spec);
    editor->setParent(parent);
    return editor;
}

QComboBox* makeChoiceEditor(Document& document, const QString& key, const std::function<void(const QString&)>& choose) {
    const Field& spec = field(key);
    auto* box = new QComboBox;
    identify(box, identityOf(spec));
    const auto show = [&, box] {
        const std::vector<Choice> offered = offeredChoices(spec, document.experiment());
        const auto isListed = [box](const Choice& choice) { return box->findData(choice.name) >= 0; };
        if (box->count() != std::ssize(offered) || !std::ranges::all_of(offered, isListed)) {
            box->clear();
            for (const Choice& choice : offered)
                box->addItem(choice.label, choice.name);
        }
        box->setCurrentIndex(box->findData(spec.value(document.experiment()).toString()));
    };
    follow(document, box, show);
    QObject::connect(box, &QComboBox::activated, box, [box, choose, show] {
        choose(box->currentData().toString());
        show();
    });
    return box;
}

QWidget* makeLogSlider(Document& document, const QString& key) {
    const Field& spec = field(key);
    auto* slider = new QSlider(Qt::Horizontal);
    identify(slider, {key + ".slider", spec.label, spec.help});
    slider->setRange(sliderStep(spec.usualMinimum), sliderStep(spec.usualMaximum));
    slider->setPageStep(stepsPerDecade);
    const auto show = [&, slider] {
        if (slider->isSliderDown())
            return;
        const double value = spec.get(document.experiment()).toDouble(valueInUse(document, spec.key).toDouble(0));
        const QSignalBlocker quiet(slider);
        slider->setValue(sliderStep(std::max(value, spec.usualMinimum)));
    };
    follow(document, slider, show);
    QObject::connect(&document, &Document::viewChanged, slider, show);
    QObject::connect(slider, &QSlider::valueChanged, slider, [&, slider](int step) {
        const double rounded = QString::number(std::pow(10, 1.0 * step / stepsPerDecade), 'g', 2).toDouble();
        document.set(spec.key, rounded, slider->isSliderDown());
    });
    QObject::connect(slider, &QSlider::sliderReleased, &document, &Document::endGesture);
    return slider;
}

void follow(Document& document, QObject* owner, const std::function<void()>& update) {
    QObject::connect(&document, &Document::experimentChanged, owner, update);
    QObject::connect(&document, &Document::tableChanged, owner, update);
    update();
}

} // namespace cutpoint
