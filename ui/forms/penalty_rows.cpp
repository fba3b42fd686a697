#include "ui/forms/penalty_rows.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/pipeline/sweep.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/document/worker.h"
#include "ui/forms/controls.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/section.h"
#include "ui/style/widgets.h"

#include <QComboBox>
#include <QPushButton>
#include <QStandardItemModel>
#include <QTimer>

namespace cutpoint {
namespace {

// Each item of the penalty box holds `automatic`, or the flags of the penalties that it switches on.
constexpr int hasL1 = 1;
constexpr int hasL2 = 2;
constexpr int automatic = -1;
constexpr double firstStrength = 0.01;

/// Whether the form has a row for C, which is L2 in other units.
bool showsC(const Recipe& recipe) {
    return familyOf(recipe).setting(cOption().key, recipe) != nullptr;
}

int penaltiesOf(const Recipe& recipe) {
    const Penalty penalty = penaltyInForce(recipe);
    return (penalty.l1 > 0 ? hasL1 : 0) + (penalty.l2 > 0 || showsC(recipe) ? hasL2 : 0);
}

/// A penalty that is switched on takes the strength of the one that was on, so that the two can be compared.
Experiment withPenalties(const Experiment& experiment, int penalties) {
    const Penalty old = penaltyInForce(experiment.recipe);
    const double strength = old.any() ? std::max(old.l1, old.l2) : firstStrength;
    const auto strengthOf = [&](int penalty, double was) {
        return !(penalties & penalty) ? 0 : was > 0 ? was : strength;
    };
    return edited(edited(experiment, keys::modelL1, strengthOf(hasL1, old.l1)), keys::modelL2,
                  strengthOf(hasL2, old.l2));
}

bool needsPenalty(const Experiment& experiment) {
    const Recipe bare = withPenalties(experiment, 0).recipe;
    try {
        if (const auto check = familyOf(bare).check)
            check(bare);
    } catch (const InputError&) {
        return true;
    }
    return false;
}

Experiment withoutStrengths(const Experiment& experiment) {
    return edited(edited(experiment, keys::modelL1, QJsonValue()), keys::modelL2, QJsonValue());
}

bool leavesL2Open(const Experiment& experiment) {
    return field(keys::modelL2).value(experiment).isNull();
}

bool isAutomatic(const Experiment& experiment) {
    return leavesL2Open(experiment) && !showsC(experiment.recipe);
}

/// With the value that was chosen, once there is a run of these settings.
QString automaticText(const Document& document) {
    const RunPtr& run = document.view().run;
    if (!isAutomatic(document.experiment()) || !run || run->recipe != document.experiment().recipe)
        return Text::tr("Automatic");
    const double l2 = Penalty::of(run->fit->recipe).l2;
    return l2 > 0 ? Text::tr("Automatic: L2 = %1").arg(formatNumber(l2, 2)) : Text::tr("Automatic: none");
}

/// A penalty that is switched on by hand starts from the strength that was chosen automatically.
Experiment withChosenStrength(const Document& document) {
    const RunPtr& run = document.view().run;
    const Experiment& experiment = document.experiment();
    return leavesL2Open(experiment) && run && run->recipe == experiment.recipe
               ? edited(experiment, keys::modelL2, Penalty::of(run->fit->recipe).l2)
               : experiment;
}

QComboBox* makePenaltyBox(Document& document) {
    QComboBox* box = makeComboBox({"model.penalty", Text::tr("Penalty"),
                                   Text::tr("Holds the weights back, against overfitting: L2 shrinks them all, and L1 "
                                            "drops weak ones. Automatic adds L2 only where the data need it; it goes "
                                            "with the automatic solver.")});
    box->addItem({}, automatic);
    box->addItem(Text::tr("None"), 0);
    box->addItem(Text::tr("L1 (lasso)"), hasL1);
    box->addItem(Text::tr("L2 (ridge)"), hasL2);
    box->addItem(Text::tr("Both (elastic net)"), hasL1 + hasL2);
    QObject::connect(box, &QComboBox::activated, box, [box, &document] {
        const int penalties = box->currentData().toInt();
        document.edit(penalties == automatic ? withoutStrengths(document.experiment())
                                             : withPenalties(withChosenStrength(document), penalties),
                      Text::tr("Penalty"));
    });
    const auto showChoice = [box, &document] { box->setItemText(box->findData(automatic), automaticText(document)); };
    follow(document, box, [box, showChoice, &experiment = document.experiment()] {
        const auto item = [box](int penalties) {
            return static_cast<QStandardItemModel*>(box->model())->item(box->findData(penalties));
        };
        box->setCurrentIndex(box->findData(isAutomatic(experiment) ? automatic : penaltiesOf(experiment.recipe)));
        item(automatic)->setEnabled(isAutomatic(withoutStrengths(experiment)));
        item(0)->setEnabled(!needsPenalty(experiment));
        showChoice();
    });
    QObject::connect(&document, &Document::viewChanged, box, showChoice);
    return box;
}

QLabel* makeEquivalentNote(Document& document) {
    QLabel* note = makeNote("model.c");
    note->setToolTip(Text::tr("The same penalty in scikit-learn: C = 1 / (training rows × (L1 + L2))."));
    const auto show = [note, &document] {
        const RunPtr& run = document.view().run;
        const Recipe& recipe = document.experiment().recipe;
        // The fit knows a penalty that was left to be worked out.
        const Penalty penalty = penaltyInForce(run && run->recipe == recipe ? run->fit->recipe : recipe);
        note->setText(run && run->fit->family->convex && penalty.any() && !showsC(recipe)
                          ? Text::tr("scikit-learn's\nC = %1")
                                .arg(formatNumber(penalty.equivalentC(run->data->train.rows.size())))
                          : QString());
    };
    follow(document, note, show);
    QObject::connect(&document, &Document::viewChanged, note, show);
    return note;
}

/// A button that cross-validates the penalty in the background. Meanwhile it shows the progress, and cancels.
class PenaltyChooser : public QObject {
public:
    PenaltyChooser(Section& section, Document& document, const Section::Condition& applies)
        : QObject(&section), document_(document), outcome_(makeNote("model.choice")),
          button_(makeButton({"model.choose", Text::tr("Choose for me"),
                              Text::tr("Finds the strength that does best in cross-validation inside the training "
                                       "rows.")},
                             [this] { worker_.busy() ? finish({}) : start(); })) {
        section.addRow({}, {makeEquivalentNote(document), button_}, applies);
        section.addRow({}, {outcome_}, [this] { return !outcome_->text().isEmpty(); });
        ticker_.setInterval(100);
        connect(&ticker_, &QTimer::timeout, this, &PenaltyChooser::showProgress);
        follow(document, this, [this] {
            if (recipe_ && *recipe_ != document_.experiment().recipe)
                finish({});
        });
    }

private:
    void start() {
        recipe_ = document_.experiment().recipe;
        if (!document_.canPin() || !sameRowsAndTerms(document_.wholeRun()->recipe)) {
            finish(Text::tr("Train with these settings first."));
            return;
        }
        worker_.start([recipe = *recipe_,
                       data = document_.wholeRun()->data](const Job& job) { return choosePenalty(recipe, *data, job); },
                      [this](const ChosenPenalty& chosen) {
                          document_.applyRemedy({.key = chosen.key, .value = chosen.value});
                          finish(chosen.explanation);
                      },
                      [this](const InputError& error) { finish(withoutKeys(error.message())); });
        ticker_.start();
        showProgress();
    }

    /// A run with another penalty or solver serves as well.
    bool sameRowsAndTerms(Recipe trained) const {
        if (!familyOf(trained).input(trained).usesFeatures())
            return false;
        trained.model = recipe_->model;
        trained.solver = recipe_->solver;
        return trained == *recipe_;
    }

    void showProgress() { button_->setText(Text::tr("Cancel (%1)").arg(formatPercent(worker_.job()->progress(), 0))); }

    /// The outcome stands until the recipe changes.
    void finish(const QString& outcome) {
        worker_.cancel();
        ticker_.stop();
        recipe_ = outcome.isEmpty() ? std::nullopt : std::optional(document_.experiment().recipe);
        button_->setText(Text::tr("Choose for me"));
        outcome_->setText(outcome);
        outcome_->parentWidget()->setHidden(outcome.isEmpty());
    }

    Document& document_;
    QLabel* outcome_;
    QPushButton* button_;
    std::optional<Recipe> recipe_; ///< that the search or its outcome belongs to
    QTimer ticker_;
    Worker worker_;
};

} // namespace

void addPenaltyRows(Section& section, Document& document) {
    // A family that takes only L2 has no box to switch it on.
    const auto whenPenalisedBy = [&recipe = document.experiment().recipe, hasBox = section.fieldApplies(keys::modelL1),
                                  takesL2 = section.fieldApplies(keys::modelL2)](int penalties) {
        return [=, &recipe] {
            return hasBox() ? (penaltiesOf(recipe) & penalties) != 0 : takesL2() && penalties == hasL2;
        };
    };
    section.addRow(Text::tr("Penalty"), {makePenaltyBox(document)}, section.fieldApplies(keys::modelL1));
    for (const auto& [key, penalty] : {std::pair(keys::modelL1, hasL1), std::pair(keys::modelL2, hasL2)}) {
        // Beside C, L2 shows only once it has been given.
        const auto shows = [&recipe = document.experiment().recipe, isOn = whenPenalisedBy(penalty)] {
            return isOn() && (!showsC(recipe) || l2Option().in(recipe));
        };
        section.addRow(field(key).label, {makeFieldEditor(document, key)}, shows);
        section.addRow({}, {makeLogSlider(document, key)}, shows);
    }
    new PenaltyChooser(section, document, whenPenalisedBy(hasL1 | hasL2));
}

} // namespace cutpoint
