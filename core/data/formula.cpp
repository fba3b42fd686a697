#include "core/data/formula.h"

#include "core/base/text.h"
#include "core/data/formula_tokens.h"

#undef _UNICODE // Qt sets it on Windows, and muParser would then declare wide strings that its library does not have
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <ranges>

namespace cutpoint {
namespace {

double callFunction(void* function, const double* arguments, int count) {
    return static_cast<const FormulaFunction*>(function)->compute({arguments, static_cast<std::size_t>(count)});
}

/// The formula in reverse Polish notation.
std::span<const mu::SToken> stepsOf(const mu::Parser& parser) {
    return {parser.GetByteCode().GetBase(), parser.GetByteCode().GetSize()};
}

/// Null for any other step, a sign included.
const FormulaFunction* functionOf(const mu::SToken& step) {
    return step.Cmd == mu::cmFUNC ? static_cast<const FormulaFunction*>(step.Fun.cb._pUserData) : nullptr;
}

/// With %1 and %2 for the operands. Truth is 1 or 0, so that it can be added up.
QString pythonOperator(mu::ECmdCode code) {
    static const std::map<mu::ECmdCode, QString> operators{{mu::cmADD, "(%1 + %2)"},
                                                           {mu::cmSUB, "(%1 - %2)"},
                                                           {mu::cmMUL, "(%1 * %2)"},
                                                           {mu::cmDIV, "(%1 / %2)"},
                                                           {mu::cmPOW, "(%1 ** %2)"},
                                                           {mu::cmLT, "(1.0 * (%1 < %2))"},
                                                           {mu::cmLE, "(1.0 * (%1 <= %2))"},
                                                           {mu::cmGT, "(1.0 * (%1 > %2))"},
                                                           {mu::cmGE, "(1.0 * (%1 >= %2))"},
                                                           {mu::cmEQ, "(1.0 * (%1 == %2))"},
                                                           {mu::cmNEQ, "(1.0 * (%1 != %2))"},
                                                           {mu::cmLAND, "(1.0 * np.logical_and(%1, %2))"},
                                                           {mu::cmLOR, "(1.0 * np.logical_or(%1, %2))"}};
    return operators.contains(code) ? operators.at(code) : QString();
}

} // namespace

Formula::Formula(const QString& text, const Table& table)
    : rows_(table.rowCount()), parser_(std::make_unique<mu::Parser>()) {
    QString expression;
    for (const FormulaToken& token : formulaTokens(text, table)) {
        if (!token.column) {
            // muParser wants a function's bracket right behind its name, and would read "-2" as one number.
            expression += token.kind == FormulaToken::Kind::Function ? token.symbol : token.symbol + ' ';
            continue;
        }
        if (!token.column->isNumeric())
            throw InputError(Text::tr("The column %1 does not hold numbers, and a formula works only on numbers.")
                                 .arg(quoted(token.column->name)));
        const auto place = std::ranges::find(inputs_, token.column) - inputs_.begin();
        if (place == std::ssize(inputs_))
            inputs_.push_back(token.column);
        expression += QString("x%1 ").arg(place);
    }
    if (inputs_.empty())
        throw InputError(Text::tr("The formula uses no column, so it would be the same in every row."));
    cells_.resize(inputs_.size());
    try {
        // The optimiser would reorder the arithmetic, and fold away steps that `inPython` needs.
        parser_->EnableOptimizer(false);
        parser_->ClearFun();
        for (const FormulaFunction& function : formulaFunctions())
            parser_->DefineFunUserData(function.name, callFunction, const_cast<FormulaFunction*>(&function));
        for (std::size_t place = 0; place < cells_.size(); ++place)
            parser_->DefineVar('x' + std::to_string(place), &cells_[place]);
        parser_->SetExpr(expression.trimmed().toStdString());
        parser_->Eval(); // the first evaluation parses
    } catch (const mu::ParserError& error) {
        throw InputError(error.GetCode() == mu::ecEXPRESSION_TOO_LONG
                             ? Text::tr("The formula is too long. Compute it in parts.")
                             : Text::tr("Each “?” needs its “:”, as in age > 65 ? 1 : 0."));
    }
}

Formula::~Formula() = default;

Formula::Result Formula::evaluate(const Job& job) {
    Result result{Buffer<double>(rows_, std::numeric_limits<double>::quiet_NaN())};
    for (Row row = 0; row < rows_; ++row) {
        checkpointSeldom(job, row);
        std::ranges::transform(inputs_, cells_.begin(), [row](const Column* input) { return input->value(row); });
        if (std::ranges::any_of(cells_, [](double cell) { return std::isnan(cell); }))
            continue;
        if (const double value = parser_->Eval(); std::isfinite(value))
            result.values[row] = value + 0.0;
        else
            result.undefined.push_back(row);
    }
    return result;
}

QString Formula::inPython(const QStringList& inputs) const {
    QStringList stack;
    const auto take = [&](qsizetype count) {
        QStringList taken = stack.last(count);
        stack.resize(stack.size() - count);
        return taken;
    };
    for (const mu::SToken& step : stepsOf(*parser_)) {
        QString made;
        if (step.Cmd == mu::cmVAR) {
            made = inputs[step.Val.ptr - cells_.data()];
        } else if (step.Cmd == mu::cmVAL) {
            made = formatExact(step.Val.data2);
            made += made.contains('.') || made.contains('e') ? "" : ".0";
        } else if (const FormulaFunction* function = functionOf(step)) {
            made = QString(function->python).arg(take(std::abs(step.Fun.argc)).join(", "));
        } else if (step.Cmd == mu::cmFUNC) {
            made = (step.Fun.cb.call_fun<1>(1.0) < 0 ? "(-" : "(+") + take(1).front() + ')';
        } else if (step.Cmd == mu::cmENDIF) {
            made = "np.where(" + take(3).join(", ") + ')';
        } else if (const QString pattern = pythonOperator(step.Cmd); !pattern.isEmpty()) {
            const QStringList operands = take(2);
            made = pattern.arg(operands[0], operands[1]);
        } else {
            continue;
        }
        stack << made;
    }
    return stack.front().startsWith('(') ? stack.front().mid(1).chopped(1) : stack.front();
}

QString formulaWithName(QString formula, const Table& table, const Column& column, const QString& name) {
    const std::vector<FormulaToken> tokens = formulaTokens(formula, table);
    for (const FormulaToken& token : tokens | std::views::reverse)
        if (token.column == &column)
            formula.replace(token.start, token.written.size(), nameInFormula(name));
    return formula;
}

} // namespace cutpoint
