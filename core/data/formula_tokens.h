#pragma once

#include "core/data/table.h"

#include <span>

// The words of a formula. Only these reach muParser, so a formula can do nothing but arithmetic.

namespace cutpoint {

struct FormulaFunction {
    using Arguments = std::span<const double>;

    const char* name;
    int minArguments;
    int maxArguments;
    double (*compute)(Arguments);
    const char* python; ///< with %1 for the list of arguments
};

struct FormulaToken {
    enum class Kind { Number, Column, Function, Open, Close, Comma, Sign, Operator, Comparison, Logic };

    Kind kind = Kind::Number;
    qsizetype start = 0;
    QString written;
    QString symbol; ///< as muParser spells it; nothing for a column
    const Column* column = nullptr;
};

std::span<const FormulaFunction> formulaFunctions();

/// Throws an InputError that names the first word that is unknown or out of place.
std::vector<FormulaToken> formulaTokens(const QString& formula, const Table& table);

/// A column's name as a formula may spell it: in backquotes, unless it is one plain word.
QString nameInFormula(const QString& name);

} // namespace cutpoint
