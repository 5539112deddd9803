/* Runs hasa's parallel methods on OpenMP's threads. Compile the file that includes this with OpenMP on (-fopenmp);
 * without it the jobs run one after another.
 *
 *     HasaJobs jobs = hasa_openmp_jobs();
 *     hasa_set_jobs(world, &jobs); */
#ifndef HASA_OPENMP_H
#define HASA_OPENMP_H

#include "hasa.h"

static inline void hasa_openmp_run(void *user, HasaJob job, HasaBatch *batch, uint32_t count)
{
    int32_t i; /* MSVC takes no declaration in the loop */
    (void)user;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic)
#endif
    for (i = 0; i < (int32_t)count; i++)
        job(batch, (uint32_t)i);
}

static inline HasaJobs hasa_openmp_jobs(void)
{
    HasaJobs jobs = {hasa_openmp_run, NULL};
    return jobs;
}

#endif
