#include "core/base/text.h"
#include "core/data/formula.h"
#include "core/data/formula_tokens.h"
#include "core/data/table_changes.h"
#include "core/settings/renaming.h"
#include "ui/document/document.h"
#include "ui/forms/change_dialog.h"
#include "ui/forms/picker.h"
#include "ui/forms/table_dialogs.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

QString summaryOf(const Formula::Result& result) {
    constexpr std::size_t shown = 6;
    QStringList first;
    for (const double value : std::span(result.values).first(std::min(shown, result.values.size())))
        first << (std::isnan(value) ? Text::tr("missing") : formatNumber(value));
    Buffer<double> values = result.values;
    const NumberSummary numbers = summariseNumbers(values);
    if (numbers.count == 0)
        throw InputError(Text::tr("The formula has no result in any row."));
    QString text = Text::tr("First rows: %1.\nFrom %2 to %3.")
                       .arg(first.join("; "), formatNumber(numbers.low), formatNumber(numbers.high));
    if (numbers.count < values.size())
        text += ' ' + Text::tr("Missing: %1.").arg(formatCount(values.size() - numbers.count));
    if (!result.undefined.empty())
        text += ' ' + Text::tr("Of those, with no result, as for 1 / 0: %1, the first in row %2.")
                          .arg(formatCount(result.undefined.size()), formatCount(result.undefined.front() + 1));
    return text;
}

class FormulaDialog : public ChangeDialog {
public:
    FormulaDialog(Document& document, const QString& name, QWidget* parent)
        : ChangeDialog(document, name.isEmpty() ? Text::tr("New column") : Text::tr("Change the formula"), parent),
          name_(new QLineEdit(name)), formula_(new QLineEdit) {
        const std::vector<ComputedColumn>& computed = start_.recipe.data.computed;
        place_ = std::ranges::find(computed, name, &ComputedColumn::name) - computed.begin();
        identify(name_, {"name", Text::tr("Name"), Text::tr("What the column is called.")});
        identify(formula_, {"formula", Text::tr("Formula"), Text::tr("Arithmetic on columns of numbers.")});
        name_->setEnabled(isNew());
        name_->setPlaceholderText(Text::tr("such as bmi"));
        formula_->setPlaceholderText(Text::tr("such as kg / (cm / 100)^2"));
        formula_->setText(isNew() ? QString() : computed[place_].formula);

        auto* form = new QFormLayout;
        form->addRow(name_->accessibleName(), name_);
        form->addRow(formula_->accessibleName(), formula_);
        form->addRow(QString(), makeColumnPicker());
        form->addRow(QString(), makeHint());
        auto* column = new QVBoxLayout(this);
        column->addLayout(form);
        QDialogButtonBox* buttons = finish(column, {560, 300});
        if (!isNew())
            buttons->addButton(makeButton({"remove", Text::tr("Remove the column")}, [this] { remove(); }),
                               QDialogButtonBox::ResetRole);
        for (QLineEdit* box : {name_, formula_})
            connect(box, &QLineEdit::textChanged, this, [this] { check(); });
        check();
    }

private:
    bool isNew() const { return place_ == start_.recipe.data.computed.size(); }

    static QLabel* makeHint() {
        QStringList names;
        for (const FormulaFunction& function : formulaFunctions())
            names << function.name;
        QLabel* hint = makeNote();
        hint->setText(
            Text::tr("Use + - * / ^ and brackets. A comparison, such as age >= 65 and bmi < 25, gives 1 or 0. "
                     "log is the natural logarithm.\nFunctions: %1.")
                .arg(names.join(", ")));
        return hint;
    }

    Picker* makeColumnPicker() {
        auto* picker =
            new Picker({"insert", Text::tr("Insert a column"), Text::tr("Writes its name into the formula.")}, [this] {
                Offer offer;
                for (const Column& column : table_->columns()) {
                    if (column.name == name_->text() && !isNew())
                        break;
                    if (column.isNumeric()) {
                        offer.names << column.name;
                        offer.details << column.description;
                    }
                }
                return offer;
            });
        picker->setSummary(Text::tr("Insert a column…"));
        connect(picker, &Picker::picked, this, [this](const QStringList& names) {
            formula_->insert(nameInFormula(names.front()));
            formula_->setFocus();
        });
        return picker;
    }

    void check() {
        if (formula_->text().trimmed().isEmpty())
            return showOutcome({}, false);
        const ComputedColumn computed{isNew() ? name_->text().simplified() : name_->text(), formula_->text().trimmed()};
        Experiment wanted = start_;
        Recipe& recipe = wanted.recipe;
        DataSource earlier = recipe.data;
        earlier.computed.resize(place_);
        if (isNew() && recipe.features.columns)
            *recipe.features.columns << computed.name;
        (isNew() ? recipe.data.computed.emplace_back() : recipe.data.computed[place_]) = computed;
        tryOut(wanted, [asRead = tableAsRead(table_), earlier, computed](const Job& job) {
            const TablePtr table = withColumnChanges(asRead, earlier, job);
            QString summary = summaryOf(Formula(computed.formula, *table).evaluate(job));
            requireFreeName(*table, computed.name);
            return summary;
        });
    }

    void remove() {
        try {
            document_.edit(withoutComputedColumn(start_, *table_, name_->text()), Text::tr("Remove the column"));
            reject();
        } catch (const InputError& error) {
            showOutcome(error.message(), true);
        }
    }

    QLineEdit* name_;
    QLineEdit* formula_;
    std::size_t place_ = 0; ///< among the computed columns
};

} // namespace

void openFormulaDialog(Document& document, const QString& name, QWidget* parent) {
    (new FormulaDialog(document, name, parent))->open();
}

QString failedFormula(const Document& document) {
    if (!document.problem())
        return {};
    DataSource source = document.experiment().recipe.data;
    for (const ComputedColumn& computed : std::exchange(source.computed, {})) {
        source.computed.push_back(computed);
        try {
            withColumnChanges(tableAsRead(document.view().table), source, Job());
        } catch (const InputError&) {
            return computed.name;
        }
    }
    return {};
}

} // namespace cutpoint
