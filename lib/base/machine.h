/* What this process may use of the machine. */
#ifndef SV_BASE_MACHINE_H
#define SV_BASE_MACHINE_H

/* The processors that it may run on, or its container's quota of them if that is less. */
double sv_usable_cores(void);

/* Bytes of physical memory, or its container's limit if that is less. */
double sv_usable_memory(void);

/* The lesser of `ulimit -v` and `ulimit -d` in bytes, or infinity. Both count memory that is only reserved.
 */
double sv_address_limit(void);

/* How much of that is not yet taken. */
double sv_address_room(void);

/* Asks for huge pages in a block that is about to be written whole, which saves most of its page faults. */
void sv_prepare_to_fill(void *block, double bytes);

#endif
