#include "ui/forms/change_dialog.h"

#include "core/data/edits.h"
#include "core/data/table_changes.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

namespace cutpoint {

Experiment withLabelKept(const Document& document) {
    Experiment experiment = document.experiment();
    if (const RunPtr& run = document.wholeRun(); run && experiment.recipe.label.column.isEmpty())
        experiment.recipe.label.column = run->data->label.column;
    return experiment;
}

ChangeDialog::ChangeDialog(Document& document, const QString& title, QWidget* parent)
    : QDialog(parent), document_(document), start_(withLabelKept(document)), table_(document.view().table),
      outcome_(makeNote("outcome")), buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    buttons_->button(QDialogButtonBox::Ok)->setObjectName("ok");
    buttons_->button(QDialogButtonBox::Cancel)->setObjectName("cancel");
    connect(buttons_, &QDialogButtonBox::accepted, this, &ChangeDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QDialogButtonBox* ChangeDialog::finish(QBoxLayout* column, QSize size) {
    outcome_->setForegroundRole(QPalette::WindowText);
    outcome_->setAlignment(Qt::AlignTop);
    outcome_->setMinimumHeight(3 * fontMetrics().lineSpacing());
    column->addWidget(outcome_);
    column->addWidget(buttons_);
    resize(size * screenTheme().scale());
    return buttons_;
}

void ChangeDialog::tryOut(const Experiment& wanted, const Check& check) {
    tried_.reset();
    acceptsWhenTried_ = false;
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(true);
    const bool labelWorks = document_.wholeRun() != nullptr;
    worker_.start(
        [asRead = tableAsRead(table_), recipe = wanted.recipe, check, labelWorks](const Job& job) {
            QString summary = check(job);
            const TablePtr table = withEdits(withChanges(asRead, recipe.data, job), recipe.data);
            if (labelWorks)
                checkLabelValues(settleLabel(*table, table->allRows(), recipe.label), recipe.label, *table, nullptr);
            return summary;
        },
        [this, wanted](const QString& summary) {
            showOutcome(summary, false);
            tried_ = wanted;
            buttons_->button(QDialogButtonBox::Ok)->setEnabled(true);
            if (acceptsWhenTried_)
                accept();
        },
        [this](const InputError& error) { showOutcome(withoutKeys(error.message()), true); });
}

void ChangeDialog::showOutcome(const QString& text, bool isProblem) {
    worker_.cancel();
    tried_.reset();
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(false);
    QPalette colours;
    if (isProblem)
        colours.setColor(QPalette::WindowText, screenTheme().colour(Ink::FalseNegative));
    outcome_->setPalette(colours);
    outcome_->setText(text);
}

void ChangeDialog::accept() {
    acceptsWhenTried_ = worker_.busy();
    if (!tried_)
        return;
    if (*tried_ != start_)
        document_.edit(*tried_, windowTitle());
    QDialog::accept();
}

} // namespace cutpoint
