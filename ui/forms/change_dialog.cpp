#include "ui/forms/change_dialog.h"

#include "core/data/edits.h"
#include "core/data/label_checks.h"
#include "core/data/table_changes.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/style/button_box.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QPushButton>

#include <algorithm>

namespace cutpoint {
namespace {

/// A level that is filtered out, or made missing, can be no reference.
void dropAbsentReferences(FeatureSettings& features, const Table& table) {
    std::erase_if(features.reference, [&](const auto& reference) {
        const Column* column = table.find(reference.first);
        return column && column->coded() &&
               std::ranges::count(column->coded()->levels, spellingKey(reference.second), spellingKey) == 0;
    });
}

} // namespace

Experiment withLabelKept(const Document& document) {
    Experiment experiment = document.experiment();
    LabelSettings& settings = experiment.recipe.label;
    const RunPtr& run = document.wholeRun();
    if (!run || run->recipe.label != settings)
        return experiment;
    const Label& label = run->data->label;
    if (settings == LabelSettings{settings.column} && !label.hasManyClasses())
        settings.positive = label.positiveValues;
    settings.column = label.column;
    return experiment;
}

TablePtr editedTable(const Document& document) {
    const View& view = document.view();
    const DataSource& source = document.experiment().recipe.data;
    try {
        return source == view.recipe.data && view.run ? view.table
                                                      : withColumnChanges(tableAsRead(view.table), source, Job());
    } catch (const InputError&) {
        return view.table; // the document shows the problem
    }
}

ChangeDialog::ChangeDialog(Document& document, const QString& title, QWidget* parent)
    : QDialog(parent), document_(document), start_(withLabelKept(document)), table_(editedTable(document)),
      outcome_(makeNote("outcome")), buttons_(new ButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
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
    resizeForText(*this, size);
    return buttons_;
}

void ChangeDialog::tryOut(const Experiment& wanted, const Check& check) {
    tried_.reset();
    acceptsWhenTried_ = false;
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(true);
    const bool labelWorks = document_.wholeRun() != nullptr;
    worker_.start(
        [asRead = tableAsRead(table_), wanted, check, labelWorks](const Job& job) {
            std::pair outcome(check(job), wanted);
            Recipe& recipe = outcome.second.recipe;
            const TablePtr table = withEdits(withChanges(asRead, recipe.data, job), recipe.data);
            if (labelWorks)
                checkLabelValues(settleLabel(*table, table->allRows(), recipe.label), recipe.label, *table, nullptr);
            dropAbsentReferences(recipe.features, *table);
            return outcome;
        },
        [this](const std::pair<QString, Experiment>& outcome) {
            showOutcome(outcome.first, false);
            tried_ = outcome.second;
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
