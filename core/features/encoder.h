#pragma once

#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"
#include "core/numeric/design_matrix.h"

#include <cmath>

namespace cutpoint {

struct Scale {
    double centre = 0;
    double spread = 1;

    double operator()(double value) const { return (value - centre) / spread; }
    bool operator==(const Scale&) const = default;
};

/// What the training rows taught about one feature column.
struct Input {
    QString column;

    /// A category's levels in training, the reference first; an empty one stands for "missing". None for numbers.
    QStringList levels;
    int commonest = 0; ///< index of a level

    double median = 0; ///< this and the next two are in the file's units; the median stands in for a missing cell
    double low = 0;
    double high = 0;
    /// If any, the column enters as log(shift + x), and a value that has no logarithm as `low`.
    std::optional<double> logShift;
    Scale scale;  ///< of the value, or its logarithm
    Scale stored; ///< the part of the scaling that a matrix's cells hold; the rest is in its offsets and scales
    /// If any, the column enters as a natural cubic spline through these rising `prepared` values, both ends included.
    std::vector<double> knots;

    bool isCategory() const { return !levels.isEmpty(); }
    /// A cell (NaN if missing) once it is imputed and its logarithm taken.
    double prepared(double cell) const {
        const double value = std::isnan(cell) ? median : cell;
        return logShift ? std::log(*logShift + (*logShift + value > 0 ? value : low)) : value;
    }
    double scaled(double cell) const { return scale(prepared(cell)); }
    /// As the name of a term shows it.
    QString levelName(int level) const;
    bool operator==(const Input&) const = default;
};

/// One column of the matrix: a scaled number, the 0/1 mark of a level or of a missing number, or a product. The factors
/// of a product are scaled numbers, marks of levels and basis functions of splines; a spline's own terms are products
/// of one factor.
struct Term {
    QString name;            ///< "age", "city=Oslo", "age^2", "age^2*dose", "log(income)"
    std::vector<int> inputs; ///< rising indices, one for each factor: age^2*dose has three
    int level = 0;           ///< of a category (0 is the reference); of a number, 1 marks its missing cells
    Scale scale;             ///< of a product; changes nothing for other terms
    /// For each factor of a product, its level or its basis function (from 1). Empty where all are plain numbers.
    std::vector<int> parts;

    bool isProduct() const { return inputs.size() > 1 || !parts.empty(); }
    int part(std::size_t factor) const { return parts.empty() ? 0 : parts[factor]; }
    bool operator==(const Term&) const = default;
};

/// Turns rows of a table into scaled terms. Plain values: saving every member saves the encoder.
struct Encoder {
    std::vector<Input> inputs; ///< less the columns that were set aside
    std::vector<Term> terms;   ///< by rising input and level, then the products
    bool sparse = false;       ///< most terms of a row are 0
    bool doubles = false;      ///< its matrices have `exact` cells
    UnseenPolicy unseen = UnseenPolicy::Reference;

    bool marksMissing(const Term& term) const { return term.level == 1 && !inputs[term.inputs.front()].isCategory(); }
    /// Whether the term marks one level of a category.
    bool marksLevel(const Term& term) const { return !term.isProduct() && inputs[term.inputs.front()].isCategory(); }
    /// Whether the term is 0 or 1, and so has no scale.
    bool isIndicator(const Term& term) const { return term.level > 0 || marksLevel(term); }
    QStringList termNames() const;
    QStringList columns() const;
    /// With only some of its terms, given by rising index, and the inputs that they need.
    Encoder keeping(std::span<const std::size_t> keptTerms) const;

    /// Distinct rows of any table that has the columns, matched by name. Throws an InputError if one is absent or
    /// of the wrong type, or if the matrix would be too large.
    DesignMatrix encode(const Table& table, RowSpan rows, const Job& job) const;
    /// The missing cells and unseen levels that `encode` would make good in these rows.
    Warnings warningsFor(const Table& table, RowSpan rows) const;
    bool operator==(const Encoder&) const = default;
};

/// Learns from the training rows alone. Columns that it sets aside are named in `warnings`.
Encoder learnEncoder(const Table& table, RowSpan trainingRows, const QStringList& columns,
                     const FeatureSettings& settings, const Job& job, Warnings& warnings, bool everyLevel = false);

/// The columns of numbers whose missing cells have a 0/1 term.
QStringList columnsMarkedMissing(const Encoder& encoder);

/// Rows that hold each input's median or commonest level. Its columns are in the order of the inputs; those that
/// hold 0 take no memory.
std::vector<Column> typicalColumns(const Encoder& encoder, std::size_t rows);

} // namespace cutpoint
