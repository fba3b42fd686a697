#pragma once

#include <QDate>
#include <QStringList>

#include <string>

namespace cutpoint {

/// Whether most of these values are dates or times, in any usual form. Reading keeps them as written, so it does not
/// matter here whether the day or the month comes first.
bool areDates(const QStringList& values);

/// "2024-03-01" or "2024-03-01 14:30:00", for formats that store a date as days since an epoch.
std::string dateText(QDate epoch, double days);

} // namespace cutpoint
