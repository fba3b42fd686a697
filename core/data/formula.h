#pragma once

#include "core/base/job.h"
#include "core/data/table.h"

namespace mu {
class Parser;
}

namespace cutpoint {

/// Arithmetic on a table's columns of numbers. The table must outlive it.
class Formula {
public:
    /// Throws an InputError that names the word at fault.
    Formula(const QString& text, const Table& table);
    ~Formula();

    /// Each once, in the order in which the formula names them.
    const std::vector<const Column*>& inputs() const { return inputs_; }

    struct Result {
        Buffer<double> values; ///< missing where an input is, and in the rows below
        Rows undefined;        ///< where the result is infinite or no number, as for 1 / 0
    };
    Result evaluate(const Job& job);

    /// The same as an expression for NumPy, given one for each of the inputs. It may call `rounded`.
    QString inPython(const QStringList& inputs) const;

private:
    std::size_t rows_;
    std::vector<const Column*> inputs_;
    std::vector<double> cells_; ///< of the inputs in one row, where the parser reads them
    std::unique_ptr<mu::Parser> parser_;
};

/// The formula with another name for one of the table's columns.
QString formulaWithName(QString formula, const Table& table, const Column& column, const QString& name);

} // namespace cutpoint
