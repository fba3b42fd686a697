#pragma once

#include "core/data/table.h"
#include "core/settings/fields.h"

class QWidget;

namespace cutpoint {

class Document;

/// The editor of a field that names a column. It offers `others`, and then the columns that suit. Give `others` labels
/// in brackets, so that they are not taken for columns.
QWidget* makeColumnPicker(Document& document, const QString& key, const std::function<bool(const Column&)>& suits,
                          const std::vector<Choice>& others = {});

} // namespace cutpoint
