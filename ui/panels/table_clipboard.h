#pragma once

#include "core/output/table_text.h"

namespace cutpoint {

/// Throws an InputError if a table of this many cells is too large for the clipboard.
void checkCopySize(qint64 cells);

/// A table as plain text and as HTML. Any thread may make one.
class TableClipping {
public:
    explicit TableClipping(TitledSheet table);

    void putOnClipboard() const;

private:
    QString text_;
    QString html_;
};

} // namespace cutpoint
