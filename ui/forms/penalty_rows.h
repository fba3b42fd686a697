#pragma once

namespace cutpoint {

class Document;
class Section;

/// The kind of penalty, its strengths, scikit-learn's equivalent C, and "Choose for me".
void addPenaltyRows(Section& section, Document& document);

} // namespace cutpoint
