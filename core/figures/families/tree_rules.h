#pragma once

#include "core/features/encoder.h"
#include "core/trees/tree.h"

#include <array>
#include <limits>

// A tree's questions in the file's own units and words.

namespace cutpoint {

/// What the questions on the way to a node have settled about one term.
struct TermRange {
    std::uint32_t term = 0;
    double above = -std::numeric_limits<double>::infinity();
    double atMost = std::numeric_limits<double>::infinity();
};

class TreeRules {
public:
    /// Both must outlive it.
    TreeRules(const Tree& tree, const Encoder& encoder);

    /// "glucose ≤ 127.5" or "sex = female", as the term's name and the rest, with the cut rounded to fit a box.
    QStringList question(std::uint32_t node) const;
    /// The child for "yes", then the child for "no".
    std::array<std::uint32_t, 2> answers(std::uint32_t node) const;
    /// The root is its own parent.
    std::uint32_t parent(std::uint32_t node) const { return parents_[node]; }

    /// In the order in which the terms are first asked about. For a level of a category, `above` is finite if the rows
    /// have it.
    std::vector<TermRange> ranges(std::uint32_t node) const;
    /// "100.5 < glucose ≤ 127.5 and sex = female". If `exact`, the cuts have all the digits that the tree knows.
    QString rule(std::uint32_t node, bool exact = false) const;

    /// The column that a term is made of; null for a product.
    const Input* inputOf(std::uint32_t term) const;
    bool isLevel(std::uint32_t term) const { return inputOf(term) && inputOf(term)->isCategory(); }
    bool marksMissing(std::uint32_t term) const { return encoder_.marksMissing(encoder_.terms[term]); }

private:
    double inFileUnits(std::uint32_t term, double cell) const;
    QString nameOf(std::uint32_t term) const;
    QString formatCut(std::uint32_t term, double cut, bool exact) const;
    QString phrase(const TermRange& range, bool exact) const;

    const Tree& tree_;
    const Encoder& encoder_;
    std::vector<std::uint32_t> parents_;
};

} // namespace cutpoint
