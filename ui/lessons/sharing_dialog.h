#pragma once

#include "core/project/lesson_data.h"

class QWidget;

namespace cutpoint {

/// Says what students will get of the teacher's files. What no step uses is left out, unless it is ticked.
void askWhatToShare(QWidget* parent, const CarriedData& data, const std::function<void(const Omissions&)>& then);

} // namespace cutpoint
