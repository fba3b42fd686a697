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

#include <QComboBox>
#include <QPushButton>
#include <QStandardItemModel>
#include <QTimer>

namespace cutpoint {
namespace {

// The items of the penalty box are sums of these.
constexpr int hasL1 = 1;
constexpr int hasL2 = 2;
constexpr double firstStrength = 0.01;

int penaltiesOf(const Recipe& recipe) {
    const Penalty penalty = penaltyInForce(recipe);
    return (penalty.l1 > 0 ? hasL1 : 0) + (penalty.l2 > 0 ? hasL2 : 0);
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

QComboBox* makePenaltyBox(Document& document) {
    QComboBox* box = makeComboBox({"model.penalty", Text::tr("Penalty"),
                                   Text::tr("Holds the weights back, against overfitting: L2 shrinks them all, and L1 "
                                            "drops weak ones.")});
    box->addItems({Text::tr("None"), Text::tr("L1 (lasso)"), Text::tr("L2 (ridge)"), Text::tr("Both (elastic net)")});
    QObject::connect(box, &QComboBox::activated, box, [&document](int penalties) {
        document.edit(withPenalties(document.experiment(), penalties), Text::tr("Penalty"));
    });
    follow(document, box, [box, &experiment = document.experiment()] {
        box->setCurrentIndex(penaltiesOf(experiment.recipe));
        static_cast<QStandardItemModel*>(box->model())->item(0)->setEnabled(!needsPenalty(experiment));
    });
    return box;
}

QLabel* makeEquivalentNote(Document& document) {
    QLabel* note = makeNote("model.c");
    note->setToolTip(Text::tr("The same penalty in scikit-learn: C = 1 / (training rows × (L1 + L2))."));
    const auto show = [note, &document] {
        const Penalty penalty = penaltyInForce(document.experiment().recipe);
        const RunPtr& run = document.view().run;
        note->setText(run && penalty.any() ? Text::tr("scikit-learn's\nC = %1")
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
                      [this](const InputError& error) { finish(error.message()); });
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
        section.addRow(field(key).label, {makeFieldEditor(document, key)}, whenPenalisedBy(penalty));
        section.addRow({}, {makeLogSlider(document, key)}, whenPenalisedBy(penalty));
    }
    new PenaltyChooser(section, document, whenPenalisedBy(hasL1 | hasL2));
}

} // namespace cutpoint
