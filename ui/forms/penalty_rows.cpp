#include "ui/forms/penalty_rows.h"

#include "core/base/text.h"
#include "core/experiment/penalty.h"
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

int penaltiesOf(const ModelSettings& model) {
    return (model.l1 > 0 ? hasL1 : 0) + (model.l2OrDefault() > 0 ? hasL2 : 0);
}

/// A penalty that is switched on takes the strength of the one that was on, so that the two can be compared.
Experiment withPenalties(const Experiment& experiment, int penalties) {
    const ModelSettings& model = experiment.recipe.model;
    const double strength = model.isPenalised() ? std::max(model.l1, model.l2OrDefault()) : firstStrength;
    const auto keptOrNew = [&](double old) { return old > 0 ? old : strength; };
    const QJsonValue noL2 = model.kind == ModelKind::Svm ? QJsonValue(0) : QJsonValue();
    return edited(edited(experiment, "model.l1", penalties & hasL1 ? keptOrNew(model.l1) : 0), "model.l2",
                  penalties & hasL2 ? keptOrNew(model.l2OrDefault()) : noL2);
}

QComboBox* makePenaltyBox(Document& document) {
    QComboBox* box = makeComboBox({"model.penalty", Text::tr("Penalty"),
                                   Text::tr("Holds the weights back, against overfitting: L2 shrinks them all, and L1 "
                                            "drops weak ones.")});
    box->addItems({Text::tr("None"), Text::tr("L1 (lasso)"), Text::tr("L2 (ridge)"), Text::tr("Both (elastic net)")});
    QObject::connect(box, &QComboBox::activated, box, [&document](int penalties) {
        document.edit(withPenalties(document.experiment(), penalties), Text::tr("Penalty"));
    });
    follow(document, box, [box, &model = document.experiment().recipe.model] {
        box->setCurrentIndex(penaltiesOf(model));
        // An SVM needs a penalty.
        static_cast<QStandardItemModel*>(box->model())->item(0)->setEnabled(model.kind != ModelKind::Svm);
    });
    return box;
}

QLabel* makeEquivalentNote(Document& document) {
    QLabel* note = makeNote("model.c");
    note->setToolTip(Text::tr("The same penalty in scikit-learn: C = 1 / (training rows × (L1 + L2))."));
    const auto show = [note, &document] {
        const ModelSettings& model = document.experiment().recipe.model;
        const RunPtr& run = document.view().run;
        note->setText(
            run && model.isPenalised()
                ? Text::tr("scikit-learn's\nC = %1").arg(formatNumber(equivalentC(model, run->data->train.rows.size())))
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
        auto run = std::make_shared<Run>(*document_.wholeRun());
        run->recipe = *recipe_;
        worker_.start([run](const Job& job) { return choosePenalty(*run, job); },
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
        if (!trained.model.isLinear())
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
    const auto whenPenalisedBy = [&model = document.experiment().recipe.model](int penalties) {
        return [&model, penalties] { return model.isLinear() && (penaltiesOf(model) & penalties) != 0; };
    };
    section.addRow(Text::tr("Penalty"), {makePenaltyBox(document)}, section.fieldApplies("model.l1"));
    for (const auto& [key, penalty] : {std::pair("model.l1", hasL1), std::pair("model.l2", hasL2)}) {
        section.addRow(field(key).label, {makeFieldEditor(document, key)}, whenPenalisedBy(penalty));
        section.addRow({}, {makeLogSlider(document, key)}, whenPenalisedBy(penalty));
    }
    new PenaltyChooser(section, document, whenPenalisedBy(hasL1 | hasL2));
}

} // namespace cutpoint
