// @ts-check
// What the REST API answers, as far as the console reads it. Times are seconds of model time.

/**
 * @typedef {object} Federation
 * @property {string} scenario
 * @property {string} digest
 * @property {string[]} sites
 * @property {number} time
 * @property {number} speed
 * @property {number} heldSpeed
 * @property {boolean} slowed
 * @property {boolean} canKillSites
 */

/**
 * @typedef {object} Site
 * @property {string} name
 * @property {"joining" | "in-service" | "drained" | "suspect" | "lost" | "stopping" | "stopped"} state
 * @property {boolean} drained
 * @property {number} cores
 * @property {Servers} servers
 * @property {number} usedCores
 * @property {number} utilization
 * @property {number} running
 * @property {number} queued
 * @property {number} calls
 * @property {number} watts
 * @property {number} reportedAt
 */

/**
 * @typedef {object} Summary
 * @property {Record<string, number>} jobs
 * @property {{offered: number, lostShare: number | null}} calls
 * @property {number} totalEnergyJoules
 * @property {number | null} carbonGrams
 * @property {Record<string, number>} counters
 * @property {{seconds: number, service: string}} lateness
 * @property {{watts: number, servers: Servers, silentSites: number, jobs: OpenJobs}} now
 * @property {{callSetupSeconds: Spread | null, batchWaitSeconds: Spread | null}} recent
 */

/**
 * @typedef {object} OpenJobs
 * @property {number} running
 * @property {number} calls
 * @property {number} waiting
 * @property {number} interrupted
 * @property {{name: string, running: number}[]} clouds
 */

/** @typedef {{total: number, busy: number, idle: number, waking: number, asleep: number}} Servers */
/** @typedef {{p50: number, p99: number}} Spread */
/** @typedef {{policy: string, at: number, reason: string}} PolicyFailure */

/**
 * @typedef {object} Step
 * @property {number} at
 * @property {string} state
 * @property {string | null} site
 * @property {number} attempt
 * @property {string} [reason]
 * @property {string} [note]
 */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {Kind} kind
 * @property {string} state
 * @property {string | null} site
 * @property {string} home
 * @property {number} cores
 * @property {number} [duration] left out while a call's length is not known
 * @property {number} [leaseEnd]
 * @property {string} [address]
 * @property {string} [codec]
 * @property {number} arrival
 * @property {number} migrations
 * @property {number} cost
 * @property {Step[]} history
 * @property {number} [waitSeconds]
 * @property {string[] | Record<string, number>} [after]
 * @property {{workflow: string, waitSeconds?: number, waitedFor?: string}} [dependencies]
 * @property {{seconds: number}} [transfer]
 * @property {number} [flowSeconds]
 * @property {number} [mos]
 * @property {string} [group]
 * @property {string} [reason]
 * @property {string} [result]
 */

/** @typedef {"batch" | "voip"} Kind */
/** @typedef {Step & {job: string, kind: Kind, home: string, arrival: number, from?: string}} JobEvent */

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} summary
 * @property {{name: string, defaultValue: string, meaning: string}[]} parameters
 */

/**
 * @typedef {object} InForce
 * @property {string} policy
 * @property {string} powerPolicy
 * @property {boolean} powerPolicyNamed
 * @property {Record<string, string>} policyParameters
 * @property {Record<string, string>} powerPolicyParameters
 * @property {PolicyFailure} [setAside]
 * @property {PolicyFailure} [lastFailure]
 * @property {{policy: string, until: number}} [waiting]
 */

/**
 * @typedef {object} WhatIf
 * @property {string} id
 * @property {"running" | "done" | "failed" | "cancelled"} state
 * @property {number} progress
 * @property {number} from
 * @property {number} to
 * @property {string} [error]
 * @property {WhatIfAnswer} [result]
 */

/**
 * @typedef {object} WhatIfAnswer
 * @property {Figures} actual
 * @property {{label: string, inForce: boolean, meetsGoals: boolean, figures: Figures, change: unknown}[]} policies
 * @property {string} [best]
 * @property {{sentence: string}} replay
 * @property {{conclusions: string[]}} findings
 */

/** @typedef {Record<string, number>} Figures by their paths in a result */

export const OPEN_STATES = ["accepted", "queued", "running"];
export const END_STATES = ["completed", "cancelled", "rejected", "blocked", "dropped", "failed"];

/** Whether a site should report and does not, so that its figures are old. @param {Site} site */
export const silent = (site) => ["joining", "suspect", "lost"].includes(site.state);

/** Text that differs when the policies or their parameters do. @param {InForce} inForce */
export const settingsOf = (inForce) =>
  JSON.stringify({ ...inForce, setAside: undefined, lastFailure: undefined, waiting: undefined });
