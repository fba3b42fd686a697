#include "ui/lessons/goal_rows.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/project/live_text.h"
#include "core/settings/fields.h"
#include "ui/forms/controls.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolButton>

namespace cutpoint {
namespace {

QStringList goalNames() {
    QStringList names;
    for (const LiveNumber& number : liveNumbers())
        names << number.name;
    return names << "train.accuracy" << "train.errors" << "train.log_loss" << keys::featuresDegree;
}

/// A share is typed as a percentage.
double unitOf(const Goal& goal) {
    return liveNumber(goal.of).kind == LiveNumber::Kind::Share ? 100 : 1;
}

/// Shows no zeros after the last digit that counts.
class BoundBox : public QDoubleSpinBox {
public:
    BoundBox() {
        setDecimals(6);
        setButtonSymbols(NoButtons);
        fitToText(*this, "000.00%");
    }

    void showBound(const Goal& goal) {
        const QSignalBlocker quiet(this);
        const bool share = unitOf(goal) > 1;
        setRange(share ? 0 : -1e9, share ? 100 : 1e9);
        setSuffix(share ? "%" : "");
        setValue(goal.bound * unitOf(goal));
    }

protected:
    QString textFromValue(double value) const override {
        return locale().toString(value, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
    }
};

} // namespace

GoalRows::GoalRows() {
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->setSpacing(2);
}

void GoalRows::setGoals(std::vector<Goal> goals) {
    goals_ = std::move(goals);
    // One of them may hold the button that asked for this.
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        for (QWidget* part : old->findChildren<QWidget*>())
            part->disconnect(this);
        old->setParent(nullptr);
        old->deleteLater();
    }
    for (std::size_t index = 0; index < goals_.size(); ++index)
        layout()->addWidget(makeRow(index));
    setVisible(!goals_.empty());
}

void GoalRows::addGoal() {
    std::vector<Goal> goals = goals_;
    goals.push_back(goals.empty() ? Goal{"recall", Goal::Relation::AtLeast, 0.9}
                                  : Goal{"precision", Goal::Relation::Above, 0.5});
    setGoals(std::move(goals));
    Q_EMIT edited();
}

QWidget* GoalRows::makeRow(std::size_t index) {
    const Goal& goal = goals_[index];
    const QString name = QString("goal%1.").arg(index + 1);
    QComboBox* metric = makeComboBox({name + "of", tr("Metric"), tr("Of the held-out rows, unless it says training.")});
    QStringList names = goalNames() << goal.of;
    names.removeDuplicates();
    for (const QString& each : std::as_const(names))
        metric->addItem(liveNumber(each).label, each);
    metric->setCurrentIndex(metric->findData(goal.of));
    auto* relation = new QComboBox;
    identify(relation, {name + "relation", tr("Relation")});
    relation->addItems(relationLabels());
    fitToText(*relation, relationLabels().front() + "MM");
    relation->setCurrentIndex(static_cast<int>(goal.relation));
    auto* bound = new BoundBox;
    identify(bound, {name + "bound", tr("Bound")});
    bound->showBound(goal);
    QToolButton* remove = iconButton("close", tr("Remove this goal"));
    remove->setObjectName(name + "remove");

    connect(metric, &QComboBox::activated, this, [=, this] {
        Goal& changed = goals_[index];
        changed.of = metric->currentData().toString();
        bound->showBound(changed);
        changed.bound = bound->value() / unitOf(changed);
        Q_EMIT edited();
    });
    connect(relation, &QComboBox::activated, this, [=, this](int chosen) {
        goals_[index].relation = static_cast<Goal::Relation>(chosen);
        Q_EMIT edited();
    });
    connect(bound, &QDoubleSpinBox::valueChanged, this, [=, this](double value) {
        goals_[index].bound = value / unitOf(goals_[index]);
        Q_EMIT edited();
    });
    connect(remove, &QToolButton::clicked, this, [=, this] {
        std::vector<Goal> goals = goals_;
        goals.erase(goals.begin() + static_cast<std::ptrdiff_t>(index));
        setGoals(std::move(goals));
        Q_EMIT edited();
    });
    QWidget* whole = row({metric, relation, bound, remove});
    whole->layout()->setSpacing(2);
    static_cast<QBoxLayout*>(whole->layout())->setStretchFactor(metric, 1);
    return whole;
}

} // namespace cutpoint
