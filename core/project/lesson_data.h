#pragma once

#include "core/project/lesson.h"

// What a lesson passes on of the teacher's data files. These take a lesson whose data is embedded.

namespace cutpoint {

/// Columns go by their names in the files.
struct CarriedData {
    QStringList files; ///< each with its number of rows; empty if the lesson uses only examples
    QStringList usedColumns;
    QStringList unusedColumns;
    bool hasOtherSheets = false; ///< a workbook or zip holds more than the table
};

/// Trains each step, since a model may choose its own columns.
CarriedData carriedData(Lesson lesson, const Job& job);

struct Omissions {
    QStringList columns;
    bool otherSheets = false;
};

/// Each file that loses something becomes a CSV file of the rest of its table. Throws an InputError if that would
/// change the scores of any step.
Lesson withoutData(Lesson lesson, const Omissions& omissions, const Job& job);

} // namespace cutpoint
