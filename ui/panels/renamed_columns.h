#pragma once

namespace cutpoint {

class Dashboard;
class Document;

/// Keeps the panels on their columns when one is renamed, and when that is undone.
void followRenamedColumns(const Document& document, Dashboard& dashboard);

} // namespace cutpoint
