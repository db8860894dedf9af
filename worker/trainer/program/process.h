// Settings for the whole process, which only main() should make.
#pragma once

namespace fairsweep::trainer {

// Has malloc keep freed memory. By default it hands activations back to the kernel after every
// micro-batch, and takes a page fault on each page when the next one begins.
void RetainFreedMemory();

// Makes this process the kernel's first choice when memory runs out, ahead of the worker.
void VolunteerForOutOfMemoryKill();

// Has a write past `ulimit -f` fail as one to a full disk does, instead of ending the process.
void SurviveFileSizeLimit();

// Starts a thread that ends the process, even in mid-step, once its parent is gone or nothing reads
// its standard output. The end of standard input is no such sign: runs may still be waiting.
void ExitWhenOrphaned();

}  // namespace fairsweep::trainer
