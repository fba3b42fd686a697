#pragma once

#include "ui/charts/listing.h"

namespace cutpoint {

/// How the reader wants a listing's rows.
struct ListingQuery {
    std::optional<int> sortColumn;
    Qt::SortOrder direction = Qt::AscendingOrder;
    /// Text is found anywhere in a cell, in either case. Among rows of data, a number finds those that begin with it.
    QString search;

    bool isEmpty() const { return !sortColumn && search.isEmpty(); }
};

/// The rows that the search finds, sorted. Ties keep their order, and empty cells come last either way.
std::vector<int> arrangedRows(const Listing& listing, const ListingQuery& query, const Job& job = {});

} // namespace cutpoint
